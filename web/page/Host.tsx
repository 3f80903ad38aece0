import { useEffect, useState } from "preact/hooks";
import { fetchOutline } from "../connection/catalogue";
import { call, type HttpResult } from "../connection/http";
import type { Game } from "../generated/protocol";
import { Badge } from "../kit/Badge";
import { SubmitRow } from "../kit/buttons";
import { RequestButton, useFetched, useRequest } from "../kit/http";
import { Checks, type Choice, TextInput } from "../kit/inputs";
import { Empty, Panel, Problem } from "../kit/layout";
import { choicesOf } from "../kit/words";
import { type BackupListing, Backups, StoreTrouble } from "./Backups";
import { ImportTable } from "./ImportTable";
import { Lobby } from "./Lobby";
import type { GmAccess } from "./routes";
import { CATALOGUE_HASH, hostKey, knownSeats, navigate, SERVER } from "./routes";
import { Tunnel } from "./Tunnel";
import { DeleteTable } from "./tableData";

interface ListedTable {
  table: string;
  name: string;
  games: Game[];
  seq: number;
  at?: string;
  /** Why some or all of it cannot be read. */
  problem?: string;
}

function sitAsGm({ gm_token }: GmAccess): void {
  navigate({ door: "gm", token: gm_token });
}

export function Host({ token }: { token: string }) {
  const [deletions, setDeletions] = useState(0);
  const listing = useFetched(
    () => call<{ tables: ListedTable[] }>(SERVER, "api/tables", { token }),
    [deletions],
  );
  const tables = listing.value?.tables;
  // Asked second, so that a wrong host key is counted against this address only once.
  const backups = useFetched<BackupListing | undefined>(
    async () => (tables ? call(SERVER, "api/backups", { token }) : { ok: true, value: undefined }),
    [tables],
  );
  const catalogue = useFetched(() => fetchOutline(SERVER, CATALOGUE_HASH));
  useEffect(() => tables && hostKey.set(token), [Boolean(tables)]);
  const refusal = listing.refusal ?? catalogue.refusal;
  if (refusal) {
    return (
      <Lobby title="The host page did not open" lead={refusal.message}>
        <p>The server prints the current host link each time that it starts.</p>
      </Lobby>
    );
  }
  if (!tables || !catalogue.value) return null;
  const games = choicesOf(catalogue.value, "type:table.change", "games");
  return (
    <Lobby
      title="Host a game"
      lead="Whoever has this page's link can open or delete any table here."
    >
      {backups.value && <StoreTrouble listing={backups.value} />}
      <Panel title="Tables">
        {!tables.length && <Empty>There are none yet. Make your first one below.</Empty>}
        <ul class="list">
          {tables.map((listed) => (
            <li key={listed.table} class="row">
              <p class="grow">
                <strong>{listed.name}</strong>{" "}
                {listed.problem && <Badge tone="bad">cannot be read</Badge>}
                <br />
                {listed.at && (
                  <small>
                    Last played{" "}
                    {new Date(listed.at).toLocaleDateString(undefined, { dateStyle: "medium" })}
                  </small>
                )}
              </p>
              <div class="row">
                <RequestButton
                  class={listed.problem ? undefined : "primary"}
                  name={`Open as GM: ${listed.name}`}
                  ask={() => gmTokenFor(listed.table, token)}
                  onDone={sitAsGm}
                >
                  Open as GM
                </RequestButton>
                <DeleteTable
                  {...listed}
                  token={token}
                  class="quiet"
                  label="Delete"
                  onDone={() => setDeletions(deletions + 1)}
                />
              </div>
              {listed.problem && <p class="callout bad table-problem">{listed.problem}</p>}
            </li>
          ))}
        </ul>
      </Panel>
      <NewTable token={token} choices={games} />
      <Tunnel token={token} />
      <Problem refusal={backups.refusal} />
      {backups.value && (
        <Backups token={token} listing={backups.value} tables={tables} onRestored={sitAsGm} />
      )}
      <ImportTable token={token} onDone={sitAsGm} />
    </Lobby>
  );
}

/** The GM link that this browser holds if it still works, and otherwise a new one. */
async function gmTokenFor(table: string, hostToken: string): Promise<HttpResult<GmAccess>> {
  const token = knownSeats().find((seat) => seat.table === table && seat.door === "gm")?.token;
  if (token && (await call(SERVER, "api/links", { token })).ok)
    return { ok: true, value: { gm_token: token } };
  return call(SERVER, `api/tables/${table}/gm`, { token: hostToken, method: "POST" });
}

function NewTable({ token, choices }: { token: string; choices: Choice<string>[] }) {
  const [name, setName] = useState<string>();
  const [games, setGames] = useState(choices.map((choice) => choice.value));
  const { request, busy, refusal } = useRequest();
  return (
    <Panel title="New table">
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (games.length) {
            void request(
              () => call<GmAccess>(SERVER, "api/tables", { token, body: { name, games } }),
              sitAsGm,
            );
          }
        }}
      >
        <TextInput
          label="Table name"
          required
          problem={refusal?.message}
          value={name}
          onChange={setName}
        />
        <Checks
          label="Games"
          problem={games.length ? undefined : "Pick at least one."}
          choices={choices}
          value={games}
          onChange={setGames}
        />
        <SubmitRow busy={busy}>Create the table</SubmitRow>
      </form>
    </Panel>
  );
}
