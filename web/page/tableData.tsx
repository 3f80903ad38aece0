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

/**
 * A GM's download includes the secrets even while they are hidden, since it serves as a backup.
 * Anyone else's cannot be imported, so neither its button nor its file is named like that one.
 */
export function DownloadTable() {
  const table = useTable();
  const ending = table.isGm ? "rollwire.jsonl" : "dice-check.jsonl";
  return (
    <RequestButton
      ask={() => fetchExport(table)}
      onDone={(file) => download(fileName(table, ending), file)}
    >
      {table.isGm ? "Download the table" : "Download my view, to check the dice"}
    </RequestButton>
  );
}

const END_MARK = '{"end":true}\n';

async function fetchExport({ address }: Table): Promise<HttpResult<Blob>> {
  const cutShort = refused("unreachable", "The download was cut short. Try again.");
  try {
    const headers = { Authorization: `Bearer ${address.token}` };
    const response = await fetch(new URL("api/export", address.server), { headers });
    if (!response.ok) return await response.json();
    const file = await response.blob();
    const isWhole = (await file.slice(-END_MARK.length).text()) === END_MARK;
    return isWhole ? { ok: true, value: file } : cutShort;
  } catch {
    return cutShort;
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
      warning="Its characters and its whole history go, for everyone. The host can restore it from a backup for a week. To keep it longer, download the table first."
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
