import type { Table } from "../connection/table";
import type { Entry } from "../connection/wire";
import { entryText } from "./words";

export const KINDS: Record<string, (entry: Entry, table: Table) => unknown> = {
  Everything: () => true,
  Rolls: (entry) => isRoll(entry),
  Successes: (entry, table) => table.cards.of(entry)?.action?.tone === "good",
  Failures: (entry, table) => table.cards.of(entry)?.action?.tone === "bad",
  Unexpected: (entry) => entry.card?.action?.twist,
  Talk: (entry) => entry.message,
  Events: (entry) => !isRoll(entry) && !entry.message,
  Mine: (entry, table) => entry.seat === table.seatId,
};

const METADATA_FIELDS = [
  "seq",
  "type",
  "at",
  "mark",
  "seat",
  "by",
  "changes",
  "character",
  "redrawn",
];

/** Any field besides the metadata may be drawn. If the card still comes out empty, CSS hides it. */
function hasSomethingToShow(entry: Entry): boolean {
  if (entry.type === "dice.renew") return false;
  return Object.keys(entry).some((field) => !METADATA_FIELDS.includes(field));
}

export function isRoll(entry: Entry): boolean {
  return Boolean(entry.card?.action);
}

export function filterFor(table: Table, kind: string, search: string): (entry: Entry) => boolean {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  function hasEveryWord(entry: Entry) {
    // The closing # keeps a search for #1 from matching entry 12.
    const text = `#${entry.seq}# ${entry.by} ${entryText(table, entry)}`.toLowerCase();
    return words.every((word) => text.includes(/^#\d+$/.test(word) ? `${word}#` : word));
  }
  return (entry) =>
    hasSomethingToShow(entry) && Boolean(KINDS[kind]?.(entry, table)) && hasEveryWord(entry);
}
