import type { Table } from "../connection/table";
import { folded } from "./words";

/** A seat's name in a list to pick from. Namesakes are told apart by whom they play. */
export function seatLabel({ records }: Table, id: string): string | undefined {
  const seat = records.find("seat", id);
  if (!seat) return undefined;
  const namesakes = records
    .all("seat")
    .filter((each) => each.id === id || (!each.revoked && folded(each.name) === folded(seat.name)));
  if (namesakes.length === 1) return seat.name;
  const played = records.all("character").find((each) => each.owner === id && each.approved);
  return `${seat.name} (${played?.name ?? namesakes.indexOf(seat) + 1})`;
}
