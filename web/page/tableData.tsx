/** Taking a table's data away, and deleting it. */

import { useTable } from "../connection/hooks";
import { call, type HttpResult } from "../connection/http";
import type { Table } from "../connection/table";
import { refused } from "../connection/wire";
import { logAsCsv } from "../feed/csv";
import { wholeLog } from "../feed/history";
import { download } from "../kit/download";
import { ConfirmedRequestButton, RequestButton } from "../kit/http";
import { Panel } from "../kit/layout";
import { forgetSeats, navigate, SERVER, WELCOME } from "./routes";

function fileName(table: Table, extension: string): string {
  return `${table.one("table").name} ${new Date().toISOString().slice(0, 10)}.${extension}`;
}

export function YourData() {
  const table = useTable();
  return (
    <Panel title="Your data">
      <p class="muted">
        The download holds every sheet, every secret and the whole history, but none of the links.
        The host page of any Rollwire server can import it.
      </p>
      <div class="row">
        <DownloadTable />
        <DownloadLog />
        <DeleteTable
          table={table.tableId}
          name={table.one("table").name}
          token={table.address.token}
          class="danger"
          label="Delete the table"
          onDone={() => navigate(WELCOME)}
        />
      </div>
    </Panel>
  );
}

export function DownloadLog() {
  const table = useTable();
  return (
    <RequestButton
      ask={() => wholeLog(table)}
      onDone={(log) => download(fileName(table, "csv"), logAsCsv(table, log))}
    >
      Download the log as CSV
    </RequestButton>
  );
}

/** A GM's download includes the secrets even while they are hidden, since it serves as a backup. */
export function DownloadTable() {
  const table = useTable();
  return (
    <RequestButton
      ask={() => fetchExport(table)}
      onDone={(file) => download(fileName(table, "rollwire.jsonl"), file)}
    >
      Download the table
    </RequestButton>
  );
}

async function fetchExport({ address }: Table): Promise<HttpResult<Blob>> {
  try {
    const headers = { Authorization: `Bearer ${address.token}` };
    const response = await fetch(new URL("api/export", address.server), { headers });
    return response.ok ? { ok: true, value: await response.blob() } : await response.json();
  } catch {
    return refused("unreachable", "The download broke off. Try again.");
  }
}

interface DeleteProps {
  table: string;
  name: string;
  token: string;
  label: string;
  class: string;
  onDone(): void;
}

export function DeleteTable({ table, name, token, label, ...props }: DeleteProps) {
  return (
    <ConfirmedRequestButton
      class={props.class}
      name={`${label}: ${name}`}
      question={`Delete ${name}?`}
      warning="Its characters and its whole history go for good, for everyone. To keep a copy, download the table first."
      ask={() => call(SERVER, `api/tables/${table}`, { token, method: "DELETE" })}
      onDone={() => {
        forgetSeats((seat) => seat.table === table);
        props.onDone();
      }}
    >
      {label}
    </ConfirmedRequestButton>
  );
}
