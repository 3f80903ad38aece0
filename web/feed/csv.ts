/** The log as a spreadsheet. */

import type { Table } from "../connection/table";
import type { Entry } from "../connection/wire";
import type { Card, Line } from "../generated/protocol";
import { facesText } from "./words";

type Cell = string | number | undefined;

// Without this mark, Excel reads the file in the computer's own code page and not as UTF-8.
const BYTE_ORDER_MARK = "\ufeff";
const STARTS_A_FORMULA = /^\s*[=+\-@＝＋－＠]/;

interface Row extends Partial<Card> {
  entry: Entry;
}

const COLUMNS: Record<string, (row: Row) => Cell> = {
  Entry: ({ entry }) => entry.seq,
  Time: ({ entry }) => entry.at,
  By: ({ entry, by }) => by ?? entry.by,
  Type: ({ entry }) => entry.type,
  Character: ({ action }) => action?.character && action.who,
  Rolled: ({ action }) => action?.what,
  Attempt: ({ action }) => action?.attempt,
  Visibility: ({ entry }) => (entry.roll ?? entry.plain)?.visibility,
  Lines: ({ action }) => action?.lines?.map(lineText).join("; "),
  Die: ({ action }) =>
    action?.dice?.length === 1 ? action.dice[0]?.face : facesText(action?.dice),
  "Second die": ({ action }) => action?.twist?.face,
  Result: ({ action }) => action?.result,
  Outcome: ({ action }) => (action?.tone === "secret" ? undefined : action?.outcome),
  Unexpected: ({ action }) => action?.twist?.label,
  Effect: ({ action }) => action?.effect?.total,
  Notes: ({ entry, action, note, amended, speech, text }) =>
    [speech && text, action?.remarks, entry.notices, entry.differences, note, amended?.text]
      .flat()
      .filter(Boolean)
      .join(" "),
  Amends: ({ entry }) => entry.amends,
  "Undone by": (row) => row.undone_by,
};

export function logAsCsv(table: Table, log: Entry[]): Blob {
  const rows = log
    .map((entry): Row => ({ entry, ...table.cards.of(entry) }))
    .filter(({ entry, action }) => action ?? entry.message ?? entry.notices)
    .map((row) => Object.values(COLUMNS).map((read) => read(row)));
  const lines = [Object.keys(COLUMNS), ...rows].map((row) => `${row.map(quoted).join()}\r\n`);
  return new Blob([BYTE_ORDER_MARK, ...lines], { type: "text/csv" });
}

function lineText({ label, value, hidden }: Line): string {
  return `${label} ${value < 0 ? "" : "+"}${value}${hidden ? " (hidden)" : ""}`;
}

/**
 * Quotes a cell. Text that looks like a formula gets a leading apostrophe, so that it is not run.
 */
function quoted(cell: Cell = ""): string {
  if (typeof cell === "number" || !cell) return String(cell);
  return `"${STARTS_A_FORMULA.test(cell) ? "'" : ""}${cell.replaceAll('"', '""')}"`;
}
