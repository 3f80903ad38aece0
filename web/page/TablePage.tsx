import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { standingNews } from "../attention/news";
import { Seats } from "../audience/Seats";
import { Watching } from "../audience/Watching";
import { useTable } from "../connection/hooks";
import { Feed } from "../feed/Feed";
import { onThrow } from "../feed/landing";
import { Announcer, NewestRoll } from "../feed/Newest";
import { useWaiting } from "../gm/useWaiting";
import { Badge } from "../kit/Badge";
import { Icon } from "../kit/Icon";
import { keepCommands } from "../kit/keptCommands";
import { Empty } from "../kit/layout";
import { lazy } from "../kit/lazy";
import { StoredValue } from "../kit/stored";
import { Tabs } from "../kit/Tabs";
import { KeepAlive } from "../kit/tabbed";
import { TypeAhead } from "../palette/TypeAhead";
import { SessionPrompt } from "../sessions/SessionPrompt";
import { Characters } from "../sheet/Characters";
import { SHEET_TABS, type SheetFrame } from "../sheet/Sheet";
import { Attention } from "./Attention";
import { useTitle } from "./Lobby";
import { Menu } from "./Menu";
import { navigate } from "./routes";
import { clatter } from "./sound";
import { TopBar } from "./TopBar";
import { YourData } from "./tableData";
import { useKeptTrays } from "./useKeptTrays";
import { useWakeLock } from "./useWakeLock";
import {
  ICONS,
  MOST_IN_THE_BAR,
  PHONE_VIEWS,
  roomForFeed,
  SHEET_VIEWS,
  useIsWide,
  useView,
  type View,
  WIDE_VIEWS,
} from "./views";

const GmScreen = lazy(async () => (await import("../gm/GmScreen")).GmScreen);
const Companions = lazy(async () => (await import("./Companions")).Companions);
const Prep = lazy(async () => (await import("../prep/Prep")).Prep);
const Sessions = lazy(async () => (await import("../sessions/Sessions")).Sessions);
const Settings = lazy(async () => (await import("../gm/Settings")).Settings);
const Share = lazy(async () => (await import("../audience/Share")).Share);
const Statistics = lazy(async () => (await import("../audience/Statistics")).Statistics);

export function TablePage() {
  const table = useTable();
  const isWide = useIsWide();
  const roleIfNotGm = table.seat ? "player" : "spectator";
  const role = table.isGm ? "gm" : roleIfNotGm;
  const views = (isWide ? WIDE_VIEWS : PHONE_VIEWS)[role];
  const inTheMenu = isWide ? [] : views.slice(MOST_IN_THE_BAR);
  const isPlayersPhone = role === "player" && !isWide;
  const [current, setPicked] = useView(views, `view:${table.tableId}:${table.seatId}`);
  useKeptTrays(table);
  useLayoutEffect(() => keepCommands(table), [table]);
  useWakeLock();
  useLayoutEffect(() => onThrow(table, clatter), [table]);
  const [character, setCharacter] = useCharacter(`character:${table.tableId}:${table.seatId}`);
  useLayoutEffect(
    () =>
      table.sheetWanted.on((wanted) => {
        setCharacter(wanted);
        setPicked("Sheets");
      }),
    [table],
  );
  const [launches, setLaunches] = useState(0);
  function showTheFight() {
    setLaunches((count) => count + 1);
    setPicked("Table");
  }
  const firstOwn = table.ownCharacters[0];
  const waiting = useAwaiting();
  const labelOf = (view: View) => (
    <>
      <Icon of={ICONS[view]} />
      {isPlayersPhone && view === "Sheets" ? "Sheet" : view}{" "}
      {view === views[0] && waiting > 0 && (
        <Badge tone="warn" title="Waiting for you">
          {waiting}
        </Badge>
      )}
    </>
  );
  useTitle(`${waiting ? `(${waiting}) ` : ""}${table.one("table").name}`);
  const tabs = (
    <Tabs<View>
      label="Views"
      tabs={views
        .filter((view) => !inTheMenu.includes(view))
        .map((view) => ({ key: view, label: labelOf(view) }))}
      current={current}
      onPick={setPicked}
    />
  );
  const menu = <Menu views={inTheMenu} onPick={setPicked} />;
  const sheetTab = SHEET_TABS.find(({ key }) => SHEET_VIEWS[key] === current)?.key;
  const frame: SheetFrame = {
    menu,
    tab: sheetTab ?? "play",
    // A sheet that is out of sight does not bring itself back.
    onTab: (tab) => sheetTab && setPicked(SHEET_VIEWS[tab]),
  };
  return (
    <div class={`table-page ${role}`}>
      <TopBar menu={menu}>
        {isWide && tabs}
        {isWide && table.seat && (
          <TypeAhead
            extras={views.map((view) => ({
              label: view,
              hint: "go to",
              run: () => setPicked(view),
            }))}
          />
        )}
      </TopBar>
      {!isWide && tabs}
      {table.isBlank && <Empty>Waiting for the server…</Empty>}
      {/* Hidden and not removed, so that a half-filled form survives. */}
      <main hidden={table.isBlank}>
        {table.isGm && (
          <KeepAlive class="views" shown={current === "Table"} rewinds={launches}>
            <SessionPrompt />
            <GmScreen onInvite={() => setPicked("Share")} />
          </KeepAlive>
        )}
        {/* The key remounts the sheets for "Hide secrets", so that no secret stays in their
            state. */}
        <KeepAlive class="views" key={table.discreet} shown={sheetTab !== undefined}>
          <Characters
            current={character}
            onPick={setCharacter}
            frame={isPlayersPhone ? frame : undefined}
          />
        </KeepAlive>
        {current === "Prep" && (
          <div class="views">
            <Prep onLaunch={showTheFight} />
          </div>
        )}
        {current === "Party" && (
          <div class="views">{isPlayersPhone ? <Companions /> : <Watching />}</div>
        )}
        {current === "Feed" && role === "spectator" && <Watching brief />}
        {current === "Sessions" && (
          <div class="views">
            <Sessions />
          </div>
        )}
        {current === "Share" && (
          <div class="views stack">
            <Share onNewGmToken={(token) => navigate({ door: "gm", token })} />
            <Seats />
          </div>
        )}
        {current === "Statistics" && (
          <div class="views">
            <Statistics />
          </div>
        )}
        {table.isGm && (
          <KeepAlive class="views" shown={current === "Settings"}>
            <div class="stack gm-settings">
              <Settings />
              <YourData />
            </div>
          </KeepAlive>
        )}
        <div class="beside" hidden={!isWide && current !== "Feed"}>
          <Feed silent />
        </div>
        {!isWide && current !== "Feed" && <NewestRoll onOpen={() => setPicked("Feed")} />}
        <Announcer />
      </main>
      <Attention
        onWhisper={() => roomForFeed.matches || setPicked("Feed")}
        showing={sheetTab ? (character ?? firstOwn?.id) : undefined}
      />
    </div>
  );
}

/** How many things need this seat: the GM's queue, or a player's rolls and declined proposals. */
function useAwaiting(): number {
  const table = useTable();
  const { items, older } = useWaiting();
  if (!table.isGm) return standingNews(table).filter(({ waits }) => waits).length;
  const slow = table.records.all("begun").filter(({ due }) => due !== undefined);
  return items.length + older + slow.length;
}

/** The open sheet, which a reload returns to. */
function useCharacter(name: string): [string | undefined, (id: string) => void] {
  const stored = new StoredValue<string>("sessionStorage", name);
  const [character, setCharacter] = useState(() => stored.get());
  useEffect(() => stored.set(character), [character]);
  return [character, setCharacter];
}
