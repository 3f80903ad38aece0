import { call } from "../connection/http";
import { Badge } from "../kit/Badge";
import { ConfirmedRequestButton, RequestButton } from "../kit/http";
import { Empty, Panel } from "../kit/layout";
import { type GmAccess, SERVER } from "./routes";

/** A file that was put in the folder by hand has only its day. */
interface Backup {
  id: string;
  table: string;
  day: string;
  name?: string;
  seq?: number;
  at?: string;
}

export interface BackupListing {
  backups: Backup[];
  folder: string;
  /** Tables that are gone from the store, though nobody deleted them. */
  missing: string[];
  damaged_files: string[];
  problem: string | null;
}

interface Props {
  token: string;
  listing: BackupListing;
  tables: { table: string; name: string; problem?: string }[];
  onRestored(access: GmAccess): void;
}

/** What the host must know before making a new table in place of a lost one. */
export function StoreTrouble({ listing }: { listing: BackupListing }) {
  const { missing, damaged_files, problem } = listing;
  if (!missing.length && !damaged_files.length && !problem) return null;
  return (
    <div class="callout warn stack tight store-trouble" role="note">
      {missing.length > 0 && (
        <strong>
          {missing.length === 1 ? "A table is" : `${missing.length} tables are`} missing from the
          store. Restore from the backups below.
        </strong>
      )}
      {damaged_files.map((file) => (
        <p key={file}>
          The store's file was damaged, and has been rebuilt from what could be read. The damaged
          one is kept until you delete it: <code>{file}</code>
        </p>
      ))}
      {problem && (
        <p>
          <strong>Backups are failing.</strong> {problem}
        </p>
      )}
    </div>
  );
}

export function Backups(props: Props) {
  const { backups, folder } = props.listing;
  const played = (backup: Backup) => backup.at ?? backup.day;
  const newestFirst = [...backups].sort((one, other) => played(other).localeCompare(played(one)));
  const tables = [...new Set(newestFirst.map(({ table }) => table))];
  return (
    <Panel title="Backups">
      {!tables.length && <Empty>None yet.</Empty>}
      <ul class="list">
        {tables.map((table) => (
          <TableBackups
            key={table}
            {...props}
            backups={newestFirst.filter((backup) => backup.table === table)}
          />
        ))}
      </ul>
      <small class="backup-folder">
        Tables are saved every few minutes and when the server stops, in <code>{folder}</code>
      </small>
    </Panel>
  );
}

function TableBackups({ backups, ...props }: Props & { backups: Backup[] }) {
  const [newest, ...earlier] = backups;
  if (!newest) return null;
  const stored = props.tables.find(({ table }) => table === newest.table);
  const name = newest.name ?? stored?.name ?? newest.table;
  const isMissing = props.listing.missing.includes(newest.table);
  const restore = (backup: Backup, isUrgent = false) => {
    const button = {
      class: isUrgent ? "primary" : undefined,
      name: `Restore ${name}: ${describe(backup)}`,
      ask: () =>
        call<GmAccess>(SERVER, `api/backups/${backup.id}/restore`, {
          token: props.token,
          method: "POST",
        }),
      onDone: props.onRestored,
      children: "Restore",
    };
    const later = stored?.problem
      ? "Whatever was played after that is lost."
      : "The table as it is now is kept as another backup.";
    return stored ? (
      <ConfirmedRequestButton
        {...button}
        question={`Restore ${name}?`}
        warning={`It goes back to ${describe(backup)}. ${later} Everyone needs new links.`}
      />
    ) : (
      <RequestButton {...button} />
    );
  };
  return (
    <li class="stack tight">
      <div class="row">
        <p class="grow">
          <strong>{name}</strong>{" "}
          {!stored && (
            <Badge tone={isMissing ? "bad" : undefined}>{isMissing ? "missing" : "deleted"}</Badge>
          )}
          <br />
          <small>{describe(newest)}</small>
        </p>
        {restore(newest, isMissing || Boolean(stored?.problem))}
      </div>
      {earlier.length > 0 && (
        <details>
          <summary>Earlier backups ({earlier.length})</summary>
          <div class="stack tight">
            {earlier.map((backup) => (
              <div key={backup.id} class="row">
                <small class="grow">{describe(backup)}</small>
                {restore(backup)}
              </div>
            ))}
          </div>
        </details>
      )}
    </li>
  );
}

function describe({ at, day, seq }: Backup): string {
  if (!at) return new Date(`${day}T12:00`).toLocaleDateString(undefined, { dateStyle: "medium" });
  const time = new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return `${time}, entry ${seq}`;
}
