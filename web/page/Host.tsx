import { useEffect, useState } from "preact/hooks";
import { call, type HttpResult } from "../connection/http";
import type { Catalogue, Game } from "../generated/protocol";
import { RequestButton, useFetched, useRequest } from "../kit/http";
import { Checks, type Choice, TextInput } from "../kit/inputs";
import { Empty, Panel } from "../kit/layout";
import { choicesOf } from "../kit/words";
import { ImportTable } from "./ImportTable";
import { Lobby } from "./Lobby";
import type { GmAccess } from "./routes";
import { hostKey, knownSeats, navigate, SERVER } from "./routes";
import { DeleteTable } from "./tableData";

interface ListedTable {
  table: string;
  name: string;
  games: Game[];
  seq: number;
  at: string;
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
  const catalogue = useFetched(() => call<Catalogue>(SERVER, "api/catalogue"));
  const tables = listing.value?.tables;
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
      <Panel title="Tables">
        {!tables.length && <Empty>There are none yet. Make your first one below.</Empty>}
        <ul class="list">
          {tables.map((listed) => (
            <li key={listed.table} class="row">
              <p class="grow">
                <strong>{listed.name}</strong>
                <br />
                <small>
                  Last played{" "}
                  {new Date(listed.at).toLocaleDateString(undefined, { dateStyle: "medium" })}
                </small>
              </p>
              <div class="row">
                <RequestButton
                  class="primary"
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
            </li>
          ))}
        </ul>
      </Panel>
      <NewTable token={token} choices={games} />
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
        <div class="row end">
          <button type="submit" class="primary" aria-busy={busy}>
            Create the table
          </button>
        </div>
      </form>
    </Panel>
  );
}
