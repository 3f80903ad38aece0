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

/** The entry that a search such as "#57" asks for. */
export function numberIn(search: string): number | undefined {
  const digits = search.match(/(?:^|\s)#(\d+)(?!\S)/)?.[1];
  return digits ? Number(digits) : undefined;
}

/** An entry that is asked for by its number is found whatever the `kind`. */
export function filterFor(table: Table, kind: string, search: string): (entry: Entry) => boolean {
  const seq = numberIn(search);
  if (seq !== undefined) return (entry) => entry.seq === seq && hasSomethingToShow(entry);
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  function hasEveryWord(entry: Entry) {
    const text = searchedText(table, entry).toLowerCase();
    return words.every((word) => text.includes(word));
  }
  return (entry) =>
    hasSomethingToShow(entry) &&
    Boolean(KINDS[kind]?.(entry, table)) &&
    (!words.length || hasEveryWord(entry));
}

/** All that the card says once it is opened. Helpers, items and modifiers are lines of its sum. */
function searchedText(table: Table, entry: Entry): string {
  const { action, note } = table.cards.of(entry) ?? {};
  const against = action?.against ?? [];
  const lines = [
    action?.lines,
    action?.effect?.lines,
    ...against.flatMap(({ defence_lines, damage_lines }) => [defence_lines, damage_lines]),
  ];
  return [
    [entry.by, entryText(table, entry), note, action?.what, action?.attempt, action?.remarks],
    lines.flatMap((each = []) => each.map(({ label }) => label)),
    against.flatMap(({ name, remarks }) => [name, ...remarks]),
  ]
    .flat(2)
    .join(" ");
}
