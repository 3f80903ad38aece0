/** The only screens that the web page has no use for: connecting, linking actors, and help. */

import { useState } from "preact/hooks";
import { useSignal, useTable } from "../../web/connection/hooks";
import { isLoopback } from "../../web/connection/joining";
import { Check, Select } from "../../web/kit/inputs";
import { Badge, Empty, Panel } from "../../web/kit/layout";
import { OneLineForm } from "../../web/kit/OneLineForm";
import { actors, linkActor, me, say, stored, worldChanged } from "./adapter/world";
import { isFollowing, setFollowing } from "./clock";
import { linkWorld, seating } from "./seating";
import { type Finding, selfTest } from "./self-test";

export function Setup() {
  useSignal(seating.changed);
  const runsTheWorld = me().isGm && seating.table?.isGm && seating.standing.state === "online";
  return (
    <div class="stack">
      <Joining />
      {runsTheWorld && <World />}
    </div>
  );
}

export function Joining() {
  useSignal(seating.changed);
  const [findings, setFindings] = useState<Finding[]>([]);
  const { state, words } = seating.standing;
  const server = stored("link")?.server;
  const mayTakeSeat = server && ["unlinked", "waiting", "refused"].includes(state);
  async function test() {
    setFindings([]);
    for await (const finding of selfTest()) setFindings((found) => [...found, finding]);
  }
  return (
    <Panel title={say("connection")}>
      <p>{words}</p>
      {state === "online" && server && isLoopback(server) && me().isGm && !findings.length && (
        <p class="foreseen">{say("onlyThisComputer", { server })}</p>
      )}
      {me().isGm && (
        <details open={state !== "online"}>
          <summary class="muted" hidden={state !== "online"}>
            {say("anotherLink")}
          </summary>
          <OneLineForm
            label={say("gmLink")}
            hint={say("gmLinkHint")}
            submit={say("connect")}
            onSubmit={linkWorld}
          />
        </details>
      )}
      <div class="row">
        <button type="button" onClick={test}>
          {say("selfTest")}
        </button>
        {state === "refused" && (
          <button type="button" onClick={() => seating.join()}>
            {say("tryAgain")}
          </button>
        )}
        {mayTakeSeat && (
          <button type="button" onClick={() => seating.join({ newSeat: true })}>
            {say("newSeat")}
          </button>
        )}
      </div>
      <ul class="list findings" aria-live="polite">
        {findings.map(([verdict, finding]) => (
          <li key={finding}>
            <Badge tone={verdict}>{say(verdict)}</Badge>
            {finding}
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function World() {
  const table = useTable();
  useSignal(worldChanged);
  const all = actors();
  const characters = table.records.all("character");
  async function link(character: string, actor: string | undefined) {
    for (const old of all.filter((each) => each.character === character)) await linkActor(old.id);
    if (actor) await linkActor(actor, { table: table.tableId, character });
  }
  return (
    <>
      <Panel title={say("actors")}>
        <Empty>{say(all.length && characters.length ? "actorsHint" : "noActors")}</Empty>
        <div class="fields">
          {characters.map(({ id, name }) => (
            <Select
              key={id}
              label={name}
              blank={say("noActor")}
              choices={all.map((actor) => ({ value: actor.id, label: actor.name }))}
              value={all.find((actor) => actor.character === id)?.id}
              onChange={(actor) => link(id, actor)}
            />
          ))}
        </div>
      </Panel>
      <Panel title={say("time")}>
        <Check
          label={say("followTime")}
          hint={say("followTimeHint")}
          value={isFollowing()}
          onChange={setFollowing}
        />
      </Panel>
    </>
  );
}

export function Help() {
  const topics = ["helpOpen", "helpRoll", "helpAttempt", "helpMod", "helpSecretMod"] as const;
  return (
    <Panel title={say("chatCommands")}>
      <ul class="list">
        {topics.map((topic) => (
          <li key={topic}>
            <code>{say(`${topic}Example`)}</code>
            <p class="muted">{say(topic)}</p>
          </li>
        ))}
      </ul>
      <p>{say("helpHotbar")}</p>
    </Panel>
  );
}
