/** The log as a spreadsheet. */

import type { Table } from "../connection/table";
import type { Entry } from "../connection/wire";
import type { Line } from "../generated/protocol";
import { undoneBy } from "./history";
import { outcomeLabel, plainOf } from "./words";

type Cell = string | number | undefined;

// Without it, Excel reads the file in the computer's own code page.
const BYTE_ORDER_MARK = "\ufeff";
const STARTS_A_FORMULA = /^\s*[=+\-@＝＋－＠]/;

const COLUMNS: Record<string, (entry: Entry, table: Table) => Cell> = {
  Entry: (entry) => entry.seq,
  Time: (entry) => entry.at,
  By: (entry) => entry.by,
  Type: (entry) => entry.type,
  Character: ({ roll }) => roll?.name,
  Rolled: (entry) => entry.roll?.primary ?? plainOf(entry)?.formula,
  Attempt: (entry) => entry.roll?.attempt ?? plainOf(entry)?.label,
  Visibility: (entry) => (entry.roll ?? plainOf(entry))?.visibility,
  Lines: ({ roll }) => roll?.lines?.map(written).join("; "),
  Die: (entry) =>
    entry.roll?.dice?.[0] ??
    plainOf(entry)
      ?.dice?.map((die) => die.face)
      .join(" "),
  "Second die": ({ roll }) => roll?.dice?.[1],
  Result: (entry) => entry.roll?.result ?? plainOf(entry)?.total,
  Outcome: ({ roll }, { catalogue }) => roll?.outcome && outcomeLabel(catalogue, roll.outcome),
  Unexpected: ({ roll }, { catalogue }) =>
    roll?.unexpected && catalogue.second_die[roll.unexpected]?.label,
  Effect: ({ roll }) => roll?.effect,
  Notes: ({ roll, notices }) => [...(roll?.remarks ?? []), ...(notices ?? [])].join(" "),
  Amends: (entry) => entry.amends,
  "Undone by": (entry, table) => undoneBy(table, entry.seq),
};

export function logAsCsv(table: Table, log: Entry[]): Blob {
  const told = log.filter((entry) => entry.roll ?? entry.plain ?? entry.notices);
  const rows = told.map((entry) => Object.values(COLUMNS).map((read) => read(entry, table)));
  const lines = [Object.keys(COLUMNS), ...rows].map((row) => `${row.map(quoted).join()}\r\n`);
  return new Blob([BYTE_ORDER_MARK, ...lines], { type: "text/csv" });
}

function written({ label, value }: Line): string {
  return `${label} ${value < 0 ? "" : "+"}${value}`;
}

/** A leading apostrophe makes a spreadsheet take for text what it would otherwise run. */
function quoted(cell: Cell = ""): string {
  if (typeof cell === "number" || !cell) return String(cell);
  return `"${STARTS_A_FORMULA.test(cell) ? "'" : ""}${cell.replaceAll('"', '""')}"`;
}
