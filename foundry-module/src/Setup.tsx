/** The screens that only Foundry has: connecting, linking actors, and help. */

import type { ComponentProps } from "preact";
import { useState } from "preact/hooks";
import { useSignal, useTable } from "../../web/connection/hooks";
import { Badge } from "../../web/kit/Badge";
import { byName, Check, Select } from "../../web/kit/inputs";
import { Empty, Panel } from "../../web/kit/layout";
import { OneLineForm } from "../../web/kit/OneLineForm";
import { actors, linkActor } from "./adapter/actors";
import { me, store, stored, translate, worldChanged } from "./adapter/world";
import { client, linkWorld } from "./client";
import { isFollowing, setFollowing } from "./clock";
import { reachWarning } from "./diagnosis";
import { type Finding, reportOf, selfTest } from "./self-test";

export function Setup() {
  useSignal(client.changed);
  const runsTheWorld = me().isGm && client.table?.isGm && client.status.state === "online";
  return (
    <div class="stack">
      <Joining />
      {runsTheWorld && <World />}
    </div>
  );
}

export function Joining() {
  useSignal(client.changed);
  const [findings, setFindings] = useState<Finding[]>([]);
  const { state, words } = client.status;
  const server = stored("link")?.server;
  const mayTakeSeat = server && ["unlinked", "waiting", "refused"].includes(state);
  const limit = state === "online" && server && me().isGm && reachWarning(server);
  async function test() {
    setFindings([]);
    for await (const finding of selfTest()) setFindings((found) => [...found, finding]);
  }
  return (
    <Panel title={translate("connection")}>
      <p>{words}</p>
      {limit && !findings.length && <p class="foreseen">{limit}</p>}
      {me().isGm && (
        <details open={state !== "online"}>
          <summary class="muted" hidden={state !== "online"}>
            {translate("anotherLink")}
          </summary>
          <OneLineForm
            label={translate("gmLink")}
            hint={translate("gmLinkHint")}
            submit={translate("connect")}
            onSubmit={linkWorld}
          />
        </details>
      )}
      <div class="row">
        <button type="button" onClick={test}>
          {translate("selfTest")}
        </button>
        {state === "refused" && (
          <button type="button" onClick={() => client.join()}>
            {translate("tryAgain")}
          </button>
        )}
        {mayTakeSeat && (
          <button type="button" onClick={() => client.join({ newSeat: true })}>
            {translate("newSeat")}
          </button>
        )}
      </div>
      <ul class="list findings" aria-live="polite">
        {findings.map(([verdict, finding]) => (
          <li key={finding}>
            <Badge tone={verdict}>{translate(verdict)}</Badge>
            {finding}
          </li>
        ))}
      </ul>
      {findings.length > 0 && (
        <textarea
          readOnly
          rows={4}
          aria-label={translate("report")}
          value={reportOf(findings)}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
      )}
    </Panel>
  );
}

interface StoredCheckProps extends Omit<ComponentProps<typeof Check>, "onChange"> {
  onChange(isOn: boolean): Promise<unknown>;
}

/** It shows the click while Foundry stores the setting, or a redraw meanwhile would flick it back. */
function StoredCheck({ value, onChange, ...rest }: StoredCheckProps) {
  const [clicked, setClicked] = useState<boolean>();
  function change(isOn: boolean) {
    setClicked(isOn);
    void onChange(isOn).finally(() => setClicked(undefined));
  }
  return <Check {...rest} value={clicked ?? value} onChange={change} />;
}

function World() {
  const table = useTable();
  useSignal(worldChanged);
  return (
    <>
      <Panel title={translate("actors")}>
        <StoredCheck
          label={translate("makeActors")}
          value={!stored("linksByHand")}
          onChange={(isOn) => store("linksByHand", !isOn)}
        />
        {table.discreet ? <Empty>{translate("actorsOutOfSight")}</Empty> : <ActorLinks />}
      </Panel>
      <Panel title={translate("time")}>
        <StoredCheck
          label={translate("followTime")}
          hint={translate("followTimeHint")}
          value={isFollowing()}
          onChange={setFollowing}
        />
      </Panel>
    </>
  );
}

/** It names every actor, unseen and disguised ones too. */
function ActorLinks() {
  const table = useTable();
  useSignal(worldChanged);
  const all = actors();
  const characters = table.records.all("character");
  async function link(character: string, actor: string | undefined) {
    // In this order, or a hero would be given a new actor in between.
    if (actor) await linkActor(actor, { table: table.tableId, character });
    for (const old of all.filter((each) => each.character === character)) await linkActor(old.id);
  }
  return (
    <>
      <Empty>{translate(all.length && characters.length ? "actorsHint" : "noActors")}</Empty>
      <div class="fields">
        {characters.map(({ id, name }) => (
          <Select
            key={id}
            label={name}
            blank={translate("noActor")}
            choices={byName(all)}
            value={all.find((actor) => actor.character === id)?.id}
            onChange={(actor) => link(id, actor)}
          />
        ))}
      </div>
    </>
  );
}

export function Help() {
  const topics = [
    "helpOpen",
    "helpRoll",
    "helpAttempt",
    "helpMod",
    "helpSecretMod",
    "helpAsk",
    "helpLink",
  ] as const;
  return (
    <Panel title={translate("chatCommands")}>
      <ul class="list">
        {topics.map((topic) => (
          <li key={topic}>
            <code>{translate(`${topic}Example`)}</code>
            <p class="muted">{translate(topic)}</p>
          </li>
        ))}
      </ul>
      <p>{translate("helpHotbar")}</p>
    </Panel>
  );
}
