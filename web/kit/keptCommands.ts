import type { Outgoing } from "../connection/connection";
import type { Table } from "../connection/table";
import { StoredValue } from "./stored";

/**
 * Unanswered commands outlast a reload, since a phone reloads or drops a page without asking.
 * Each keeps its id, so one that had reached the server is not done twice.
 * Call it once the table knows its seat. Returns the function that stops keeping them.
 */
export function keepCommands(table: Table): () => void {
  const name = `unanswered:${table.tableId}:${table.seatId}`;
  const stored = new StoredValue<Outgoing[]>("sessionStorage", name);
  const kept = stored.get() ?? [];
  const stop = table.unansweredChanged.on(() =>
    stored.set(table.unanswered.size ? [...table.unanswered.values()] : undefined),
  );
  for (const { id, command, madeAt } of kept) {
    if (table.unanswered.has(id)) continue;
    void table.send(command, id, madeAt).then((answer) => {
      if (!answer.ok) table.refusedUnseen.emit(answer.error);
    });
  }
  return stop;
}
