import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { TableContext, useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import { rememberHidingSecrets } from "../kit/hidingSecrets";
import { Lobby } from "./Lobby";
import { openTable } from "./opening";
import icon from "./public/icon.svg";
import { forgetSeats, navigate, type Route, rememberSeat, WELCOME } from "./routes";

const RETRY_DELAY_MS = 2000;

interface Props {
  route: Route;
  children: ComponentChildren;
}

/** Connects to the visit's table, and draws its children once the table has arrived. */
export function TableProvider({ route, children }: Props) {
  const [table, setTable] = useState<Table>();
  const [failures, setFailures] = useState(0);
  useLayoutEffect(() => {
    let retry: ReturnType<typeof setTimeout> | undefined;
    const opening = openTable().then((opened) => {
      if (opened.ok) rememberHidingSecrets(opened.value);
      if (opened.ok) setTable(opened.value);
      else retry = setTimeout(() => setFailures(failures + 1), RETRY_DELAY_MS);
      return opened;
    });
    return () => {
      void opening.then((opened) => {
        if (opened.ok) opened.value.close();
        else clearTimeout(retry);
      });
    };
  }, [route.token, failures]);
  if (!table) return <Connecting route={route} />;
  return (
    <TableContext.Provider value={table}>
      <WhenConnected route={route}>{children}</WhenConnected>
    </TableContext.Provider>
  );
}

function Connecting({ route }: { route: Route }) {
  return route.door === "overlay" ? null : (
    <main class="connecting">
      <img src={icon} alt="" />
      <h1>Finding the table…</h1>
      <p class="muted">If this lasts, ask the host whether the server is running.</p>
    </main>
  );
}

function WhenConnected({ route, children }: Props) {
  const table = useTable();
  useRememberSeat(table, route);
  // Any sooner, it would hold up the socket's handshake and first answers on a slow line.
  useEffect(() => {
    if (table.status === "online") void table.answered().then(() => table.completeCatalogue());
  }, [table, table.status]);
  // Whatever an overlay draws is on the stream.
  if (route.door === "overlay" && ["mismatched", "refused"].includes(table.status)) return null;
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
          {table.wasRemoved
            ? "Its characters are still at the table. To play again, talk to the GM."
            : "Players can ask the GM for the invite, and be let back in by name. A GM gets back in through the host link, which the server prints when it starts."}
        </p>
        <button type="button" class="primary" onClick={() => navigate(WELCOME)}>
          Go to the start page
        </button>
      </Lobby>
    );
  }
  return table.tableId ? children : <Connecting route={route} />;
}

function useRememberSeat(table: Table, { door, token }: Route): void {
  const isRefused = table.status === "refused";
  const tableName = table.tableId && table.one("table").name;
  const name = table.seat?.name ?? "Spectator";
  const kindIfNotGm = table.seat ? "seat" : "watch";
  const linkKind = table.isGm ? "gm" : kindIfNotGm;
  useEffect(() => {
    if (isRefused) forgetSeats((seat) => seat.token === token);
    else if (tableName && door !== "overlay") {
      const where = { table: table.tableId, tableName, seat: table.seatId };
      rememberSeat({ door: linkKind, token, name, ...where });
    }
  }, [isRefused, tableName, name, linkKind, token]);
}
