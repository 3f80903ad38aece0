/**
 * The module's windows: the web page's views, each under a status bar with buttons for the others.
 */

import { type ComponentChild, createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Seats } from "../../web/audience/Seats";
import { Share } from "../../web/audience/Share";
import { Statistics } from "../../web/audience/Statistics";
import { TableContext, useSignal, useTable } from "../../web/connection/hooks";
import { Signal } from "../../web/connection/signal";
import { Feed } from "../../web/feed/Feed";
import { GAMES } from "../../web/games";
import { GmScreen } from "../../web/gm/GmScreen";
import { ModifiersPanel } from "../../web/gm/ModifiersPanel";
import { Settings } from "../../web/gm/Settings";
import { knownCharacters, targetsOf } from "../../web/gm/targets";
import { GamesContext } from "../../web/kit/gameViews";
import { HideSecrets } from "../../web/kit/HideSecrets";
import { Empty } from "../../web/kit/layout";
import { Tabbed } from "../../web/kit/tabbed";
import { TypeAhead } from "../../web/palette/TypeAhead";
import { Prep } from "../../web/prep/Prep";
import { SessionPrompt } from "../../web/sessions/SessionPrompt";
import { Sessions } from "../../web/sessions/Sessions";
import { Characters } from "../../web/sheet/Characters";
import { notify, windowOpener } from "./adapter/interface";
import { selection } from "./adapter/scenes";
import { translate, worldChanged } from "./adapter/world";
import { Cast } from "./Cast";
import { client, shareInvite, TONES } from "./client";
import { isGone, latest } from "./figures";
import { Help, Joining, Setup } from "./Setup";
import { inShadow } from "./shadow";

type WindowName = "sheets" | "gm" | "feed" | "push" | "setup" | "help";

export const picked: { character?: string } = {};
const inActorSheets = new Set<string | undefined>();

/** The frame keeps its window's tab, which so outlasts a remounting of the view. */
const OpenTab = createContext<{ current?: string; onPick(tab?: string): void }>({ onPick() {} });

const framed = (name: WindowName, view: ComponentChild) =>
  inShadow(
    <GamesContext.Provider value={GAMES}>
      <Frame {...{ name, view }} />
    </GamesContext.Provider>,
  );

const OPENERS = {
  sheets: windowOpener("sheets", 800, 760, framed("sheets", <Sheets />)),
  gm: windowOpener("gm", 880, 760, framed("gm", <GmTabs />)),
  feed: windowOpener("feed", 420, 640, framed("feed", <FeedTabs />)),
  push: windowOpener("push", 440, 520, framed("push", <Push />)),
  setup: windowOpener("setup", 520, 640, framed("setup", <Setup />)),
  help: windowOpener("help", 520, 620, framed("help", <Help />)),
};

export const feedOpened = new Signal();

export function open(name: WindowName = "sheets") {
  if (name === "feed") feedOpened.emit();
  return OPENERS[name]();
}

export const actorSheet = (linked?: string) => framed("sheets", <ActorSheet linked={linked} />);

export function openSheet(character: string | undefined): void {
  picked.character = character ?? picked.character;
  worldChanged.emit();
  open("sheets");
}

/** Opens a second window only if the character's own is not open already. */
export function showSheet(character: string): void {
  if (!inActorSheets.has(character)) openSheet(character);
}

function Frame({ name, view }: { name: WindowName; view: ComponentChild }) {
  useSignal(client.changed);
  const { table, status } = client;
  const tone = TONES[status.state];
  const isSeated = table?.seatId && tone !== "bad";
  const needsSeat = name !== "setup" && name !== "help";
  const [current, onPick] = useState<string>();
  const seatedView = table?.isBlank ? <Empty>{translate("awaitingServer")}</Empty> : view;
  const others = (["sheets", "gm", "feed"] as const).filter(
    (other) => isSeated && other !== name && (other !== "gm" || table.isGm),
  );
  return (
    <TableContext.Provider value={isSeated ? table : null}>
      <div class="window-bar row">
        <button type="button" class="quiet small" onClick={() => open("setup")}>
          <span role="status" class={`light ${tone}`}>
            {translate(status.state)}
          </span>
        </button>
        <small class="grow">{isSeated && table.trouble}</small>
        {isSeated && needsSeat && <TypeAhead />}
        {isSeated && name === "gm" && <HideSecrets />}
        {others.map((other) => (
          <button key={other} type="button" class="small" onClick={() => open(other)}>
            {translate(`${other}Button`)}
          </button>
        ))}
      </div>
      {/* The key remounts the view for a new seat or "Hide secrets", so no secret stays in its
          state. */}
      <div class="window-body" key={needsSeat && `${table?.seatId} ${table?.discreet}`}>
        <OpenTab.Provider value={{ current, onPick }}>
          {needsSeat ? isSeated ? seatedView : <Joining /> : view}
        </OpenTab.Provider>
      </div>
    </TableContext.Provider>
  );
}

function Sheets() {
  useSignal(worldChanged);
  return <Characters current={picked.character} onPick={openSheet} />;
}

function ActorSheet({ linked }: { linked?: string }) {
  const [current, setCurrent] = useState(linked);
  useEffect(() => {
    inActorSheets.add(current);
    return () => void inActorSheets.delete(current);
  }, [current]);
  const { records, discreet } = useTable();
  if (!records.find("character", linked)) {
    return <Empty>{translate(linked && discreet ? "sheetOutOfSight" : "noSheet")}</Empty>;
  }
  return <Characters current={current} onPick={setCurrent} />;
}

function FeedTabs() {
  const views = {
    [translate("feedButton")]: <Feed />,
    [translate("sessionsTab")]: <Sessions />,
    [translate("statisticsTab")]: <Statistics />,
  };
  return <Tabbed label={translate("views")} views={views} {...useContext(OpenTab)} />;
}

function GmTabs() {
  const { isGm, address } = useTable();
  const openTab = useContext(OpenTab);
  // Each launch of an encounter brings the first tab back, afresh.
  const [launches, setLaunches] = useState(0);
  function onLaunch() {
    setLaunches(launches + 1);
    openTab.onPick(undefined);
  }
  const views = {
    [translate("tableTab")]: (
      <>
        <SessionPrompt />
        <GmScreen />
      </>
    ),
    [translate("prepTab")]: <Prep onLaunch={onLaunch} />,
    [translate("mapTab")]: <Cast />,
    [translate("sessionsTab")]: <Sessions />,
    [translate("seatsTab")]: <Seats />,
    [translate("shareTab")]: <Share onNewGmToken={(token) => shareInvite(address.server, token)} />,
    [translate("settingsTab")]: <Settings />,
  };
  return isGm ? (
    <Tabbed key={launches} label={translate("views")} views={views} {...openTab} />
  ) : (
    <Empty>{translate("gmOnly")}</Empty>
  );
}

/** The GM screen's modifiers, for whichever tokens are selected. */
function Push() {
  useSignal(latest.changed);
  useSignal(worldChanged);
  const table = useTable();
  const { characters, isUnlinked } = selection();
  const [wanted, pick] = useState(characters);
  useLayoutEffect(() => pick(characters), [characters.join()]);
  // One that this tab has no record of stays picked, or its modifier would go to the party.
  const nameOf = (id: string) => translate(isGone(id) ? "removedCharacter" : "unseenNpc");
  const known = knownCharacters(table);
  const chosen = wanted.map(
    (id) => known.find((each) => each.id === id) ?? { id, name: nameOf(id) },
  );
  return isUnlinked ? (
    <Empty>{translate("tokensUnlinked")}</Empty>
  ) : (
    <ModifiersPanel
      targets={targetsOf(table, chosen, pick)}
      onPushed={({ notices }) =>
        table.discreet && notify(notices?.join(" ") ?? translate("doneInSecret"))
      }
    />
  );
}
