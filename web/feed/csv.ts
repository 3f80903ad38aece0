/** The log as a spreadsheet. */

import type { Table } from "../connection/table";
import type { Entry } from "../connection/wire";
import type { Line } from "../generated/protocol";
import { undoneBy } from "./history";
import { outcomeLabel, plainRollOf } from "./words";

type Cell = string | number | undefined;

// Without this mark, Excel reads the file in the computer's own code page and not as UTF-8.
const BYTE_ORDER_MARK = "\ufeff";
const STARTS_A_FORMULA = /^\s*[=+\-@＝＋－＠]/;

const COLUMNS: Record<string, (entry: Entry, table: Table) => Cell> = {
  Entry: (entry) => entry.seq,
  Time: (entry) => entry.at,
  By: (entry) => entry.by,
  Type: (entry) => entry.type,
  Character: ({ roll }) => roll?.name,
  Rolled: (entry) => entry.roll?.primary ?? plainRollOf(entry)?.formula,
  Attempt: (entry) => entry.roll?.attempt ?? plainRollOf(entry)?.label,
  Visibility: (entry) => (entry.roll ?? plainRollOf(entry))?.visibility,
  Lines: ({ roll }) => roll?.lines?.map(lineText).join("; "),
  Die: (entry) =>
    entry.roll?.dice?.[0] ??
    plainRollOf(entry)
      ?.dice?.map((die) => die.face)
      .join(" "),
  "Second die": ({ roll }) => roll?.dice?.[1],
  Result: (entry) => entry.roll?.result ?? plainRollOf(entry)?.total,
  Outcome: ({ roll }, { catalogue }) => roll?.outcome && outcomeLabel(catalogue, roll.outcome),
  Unexpected: ({ roll }, { catalogue }) =>
    roll?.unexpected && catalogue.second_die[roll.unexpected]?.label,
  Effect: ({ roll }) => roll?.effect,
  Notes: ({ roll, notices }) => [...(roll?.remarks ?? []), ...(notices ?? [])].join(" "),
  Amends: (entry) => entry.amends,
  "Undone by": (entry, table) => undoneBy(table, entry.seq),
};

export function logAsCsv(table: Table, log: Entry[]): Blob {
  const shown = log.filter((entry) => entry.roll ?? entry.plain ?? entry.notices);
  const rows = shown.map((entry) => Object.values(COLUMNS).map((read) => read(entry, table)));
  const lines = [Object.keys(COLUMNS), ...rows].map((row) => `${row.map(quoted).join()}\r\n`);
  return new Blob([BYTE_ORDER_MARK, ...lines], { type: "text/csv" });
}

function lineText({ label, value }: Line): string {
  return `${label} ${value < 0 ? "" : "+"}${value}`;
}

/**
 * Quotes a cell. Text that looks like a formula gets a leading apostrophe, so that it is not run.
 */
function quoted(cell: Cell = ""): string {
  if (typeof cell === "number" || !cell) return String(cell);
  return `"${STARTS_A_FORMULA.test(cell) ? "'" : ""}${cell.replaceAll('"', '""')}"`;
}
