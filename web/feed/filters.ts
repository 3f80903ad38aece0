import type { Table } from "../connection/table";
import type { Entry } from "../connection/wire";
import { gistOf } from "./words";

export const KINDS: Record<string, (entry: Entry, table: Table) => unknown> = {
  Everything: () => true,
  Rolls: (entry) => isRoll(entry),
  Successes: (entry) => entry.roll?.outcome === "success",
  Failures: (entry) => entry.roll?.outcome === "failure",
  Unexpected: (entry) => entry.roll?.unexpected,
  Events: (entry) => !isRoll(entry),
  Mine: (entry, table) => entry.seat === table.seatId,
};

const BOOKKEEPING = ["seq", "type", "at", "mark", "seat", "by", "changes", "character"];

/** Any other field may be one that a feature draws. A card that still ends up empty is hidden. */
function hasSomethingToShow(entry: Entry): boolean {
  return Object.keys(entry).some((field) => !BOOKKEEPING.includes(field));
}

export function isRoll(entry: Entry): boolean {
  return Boolean(entry.roll ?? entry.plain);
}

export function filterFor(table: Table, kind: string, search: string): (entry: Entry) => boolean {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  function hasEveryWord(entry: Entry) {
    const text = `#${entry.seq}# ${entry.by} ${gistOf(table.catalogue, entry)}`.toLowerCase();
    return words.every((word) => text.includes(/^#\d+$/.test(word) ? `${word}#` : word));
  }
  return (entry) =>
    hasSomethingToShow(entry) && Boolean(KINDS[kind]?.(entry, table)) && hasEveryWord(entry);
}
