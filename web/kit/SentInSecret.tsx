import { useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import type { Entry } from "../connection/wire";

export function leavesNoTrace({ discreet }: Table, { card, notices }: Entry): boolean {
  return discreet && !card && !notices;
}

/** Confirms a command that leaves no trace on a screen whose secrets are hidden. */
export function SentInSecret({ entry }: { entry?: Entry }) {
  const table = useTable();
  if (!entry || !leavesNoTrace(table, entry)) return null;
  return <small role="status">Sent. It is secret, so this screen does not show it.</small>;
}
