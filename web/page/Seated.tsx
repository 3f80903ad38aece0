import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { TableContext, useTable } from "../connection/hooks";
import { Table } from "../connection/table";
import { Lobby } from "./Lobby";
import { Stored } from "./stored";
import { forgetSeats, go, rememberSeat, SERVER, type Visit, WELCOME } from "./visits";

const PAUSE_BEFORE_RETRYING = 2000;

/** Kept for the tab, so that a reload in the middle of a stream gives nothing away. */
const sharingScreen = new Stored<boolean>("sessionStorage", "sharing");

interface Props {
  visit: Visit;
  children: ComponentChildren;
}

/** Connects to the visit's table, and draws its children once the table has arrived. */
export function Seated({ visit, children }: Props) {
  const [table, setTable] = useState<Table>();
  const [failures, setFailures] = useState(0);
  useEffect(() => {
    let retry: ReturnType<typeof setTimeout> | undefined;
    const opening = Table.open({ server: SERVER, token: visit.token }).then((opened) => {
      if (opened.ok && sharingScreen.get()) opened.value.setDiscreet(true);
      if (opened.ok) setTable(opened.value);
      else retry = setTimeout(() => setFailures(failures + 1), PAUSE_BEFORE_RETRYING);
      return opened;
    });
    return () =>
      void opening.then((opened) => (opened.ok ? opened.value.close() : clearTimeout(retry)));
  }, [visit.token, failures]);
  if (!table) return <Connecting visit={visit} />;
  return (
    <TableContext.Provider value={table}>
      <Admitted visit={visit}>{children}</Admitted>
    </TableContext.Provider>
  );
}

function Connecting({ visit }: { visit: Visit }) {
  return visit.door === "overlay" ? null : (
    <main class="connecting">
      <img src="icon.svg" alt="" />
      <h1>Finding the table…</h1>
      <p class="muted">If this lasts, ask the host whether the server is running.</p>
    </main>
  );
}

function Admitted({ visit, children }: Props) {
  const table = useTable();
  useMemory(table, visit);
  useLayoutEffect(() => sharingScreen.set(table.discreet), [table.discreet]);
  useEffect(() => {
    // Only a GM has the switch with which to end it.
    if (table.discreet && table.tableId && !table.isGm) table.setDiscreet(false);
  }, [table.tableId, table.isGm]);
  if (table.status === "mismatched") {
    return (
      <Lobby title="The server has been updated" lead={table.trouble}>
        <button type="button" class="primary" onClick={() => location.reload()}>
          Reload the page
        </button>
      </Lobby>
    );
  }
  if (table.status === "refused") {
    return (
      <Lobby title="This link no longer opens a table" lead={table.trouble}>
        <p>
          Players can ask the GM for the invite, and be let back in by name. A GM gets back in
          through the host link, which the server prints when it starts.
        </p>
        <button type="button" class="primary" onClick={() => go(WELCOME)}>
          Go to the start page
        </button>
      </Lobby>
    );
  }
  return table.tableId ? children : <Connecting visit={visit} />;
}

function useMemory(table: Table, { door, token }: Visit): void {
  const isRefused = table.status === "refused";
  const tableName = table.tableId && table.one("table").name;
  const name = table.seat?.name ?? "Spectator";
  const usualDoor = table.isGm ? "gm" : table.seat ? "seat" : "watch";
  useEffect(() => {
    if (isRefused) forgetSeats((seat) => seat.token === token);
    else if (tableName && door !== "overlay") {
      const where = { table: table.tableId, tableName, seat: table.seatId };
      rememberSeat({ door: usualDoor, token, name, ...where });
    }
  }, [isRefused, tableName, name, usualDoor, token]);
}
