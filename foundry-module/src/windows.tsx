/** Our windows: the web page's own views, each under a bar with the status and the way to the rest. */

import type { ComponentChild } from "preact";
import { useEffect, useState } from "preact/hooks";
import { TableContext, useSignal, useTable } from "../../web/connection/hooks";
import { Signal } from "../../web/connection/signal";
import { Seats } from "../../web/features/audience/Seats";
import { Share } from "../../web/features/audience/Share";
import { Statistics } from "../../web/features/audience/Statistics";
import { Feed } from "../../web/feed/Feed";
import { GmScreen } from "../../web/gm/GmScreen";
import { Settings } from "../../web/gm/Settings";
import { CommandForm } from "../../web/kit/commands";
import { Empty, Tabs } from "../../web/kit/layout";
import { Characters } from "../../web/sheet/Characters";
import { windowClass } from "./adapter/interface";
import { say, type Word } from "./adapter/world";
import { Help, Joining, Setup } from "./Setup";
import { seating, shareInvite, toneOf } from "./seating";
import { inShadow } from "./shadow";

export const picked: { character?: string; targets: string[] } = { targets: [] };
const repicked = new Signal();
const inActorSheets = new Set<string | undefined>();

function framed(name: Word, view: ComponentChild, needsSeat = true) {
  return inShadow(
    <Frame name={name} needsSeat={needsSeat}>
      {view}
    </Frame>,
  );
}

const WINDOWS = {
  sheets: windowClass("sheets", 660, 760, framed("sheets", <Sheets />)),
  gm: windowClass("gm", 760, 760, framed("gm", <GmTabs />)),
  feed: windowClass(
    "feed",
    420,
    640,
    framed("feed", <Tabbed views={{ feedButton: <Feed />, statisticsTab: <Statistics /> }} />),
  ),
  push: windowClass("push", 520, 480, framed("push", <Push />)),
  setup: windowClass("setup", 520, 640, framed("setup", <Setup />, false)),
  help: windowClass("help", 520, 560, framed("help", <Help />, false)),
};

export type WindowName = keyof typeof WINDOWS;

export const open = (name: WindowName = "sheets") => void WINDOWS[name].open();
export const actorSheet = (character?: string) => framed("name", <ActorSheet linked={character} />);

export function openSheet(character: string | undefined): void {
  picked.character = character ?? picked.character;
  repicked.emit();
  open("sheets");
}

/** Opens a second window only if the character's own is not open already. */
export function showSheet(character: string): void {
  if (!inActorSheets.has(character)) openSheet(character);
}

export function openPush(characters: string[]): void {
  picked.targets = characters;
  repicked.emit();
  open("push");
}

function Frame(props: { name: Word; needsSeat: boolean; children: ComponentChild }) {
  useSignal(seating.changed);
  const { table, standing } = seating;
  const isSeated = table?.seatId && !["refused", "failed"].includes(standing.state);
  const others = (["sheets", "gm", "feed"] as const).filter(
    (name) => isSeated && name !== props.name && (name !== "gm" || table.isGm),
  );
  return (
    <TableContext.Provider value={isSeated ? table : null}>
      <div class="window-bar row">
        <button type="button" class="quiet small" onClick={() => open("setup")}>
          <span role="status" class={`light ${toneOf(standing)}`}>
            {say(standing.state)}
          </span>
        </button>
        <small class="grow">{isSeated && table.trouble}</small>
        {others.map((name) => (
          <button key={name} type="button" class="small" onClick={() => open(name)}>
            {say(`${name}Button`)}
          </button>
        ))}
      </div>
      <div class="window-body" key={props.needsSeat && table}>
        {isSeated || !props.needsSeat ? props.children : <Joining />}
      </div>
    </TableContext.Provider>
  );
}

function Sheets() {
  useSignal(repicked);
  return <Characters current={picked.character} onPick={openSheet} />;
}

function ActorSheet({ linked }: { linked?: string }) {
  const [current, setCurrent] = useState(linked);
  useEffect(() => {
    inActorSheets.add(current);
    return () => void inActorSheets.delete(current);
  }, [current]);
  const isReadable = useTable().records.find("character", linked);
  if (!isReadable) return <Empty>{say("noSheet")}</Empty>;
  return <Characters current={current} onPick={setCurrent} />;
}

function Tabbed({ views }: { views: Partial<Record<Word, ComponentChild>> }) {
  const tabs = (Object.keys(views) as Word[]).map((key) => ({ key, label: say(key) }));
  const [current, setCurrent] = useState(tabs[0]?.key);
  return (
    <div class="stack">
      <Tabs label={say("views")} tabs={tabs} current={current} onPick={setCurrent} />
      {current && views[current]}
    </div>
  );
}

function GmTabs() {
  const { isGm, address } = useTable();
  if (!isGm) return <Empty>{say("gmOnly")}</Empty>;
  const share = <Share onNewGmToken={(token) => shareInvite(address.server, token)} />;
  return (
    <Tabbed
      views={{
        tableTab: <GmScreen />,
        seatsTab: <Seats />,
        shareTab: share,
        settingsTab: <Settings />,
      }}
    />
  );
}

function Push() {
  useSignal(repicked);
  return (
    <CommandForm
      key={picked.targets}
      type="modifier.push"
      initial={{ characters: picked.targets }}
      only={["value", "label", "lasts", "hidden", "characters"]}
      submit={say("pushButton")}
      onDone={() => void WINDOWS.push.shut()}
    />
  );
}
