import {
  BookOpen,
  ChartColumn,
  type IconNode,
  MessageCircle,
  NotebookPen,
  ScrollText,
  Share2,
  SlidersHorizontal,
  Swords,
  Users,
} from "lucide";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { standingNews } from "../attention/news";
import { Seats } from "../audience/Seats";
import { Watching } from "../audience/Watching";
import { useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import { Feed } from "../feed/Feed";
import { onThrow } from "../feed/landing";
import { Announcer, NewestRoll } from "../feed/Newest";
import { Icon } from "../kit/Icon";
import { Badge, Tabs } from "../kit/layout";
import { lazy } from "../kit/lazy";
import { StoredValue } from "../kit/stored";
import { KeepAlive } from "../kit/tabbed";
import { TypeAhead } from "../palette/TypeAhead";
import { SessionPrompt } from "../sessions/SessionPrompt";
import { Characters } from "../sheet/Characters";
import { Attention } from "./Attention";
import { onBack } from "./back";
import { useTitle } from "./Lobby";
import { navigate } from "./routes";
import { clatter } from "./sound";
import { TopBar } from "./TopBar";
import { YourData } from "./tableData";
import { useWakeLock } from "./useWakeLock";

const GmScreen = lazy(async () => (await import("../gm/GmScreen")).GmScreen);
const Prep = lazy(async () => (await import("../prep/Prep")).Prep);
const Sessions = lazy(async () => (await import("../sessions/Sessions")).Sessions);
const Settings = lazy(async () => (await import("../gm/Settings")).Settings);
const Share = lazy(async () => (await import("../audience/Share")).Share);
const Statistics = lazy(async () => (await import("../audience/Statistics")).Statistics);

const ICONS = {
  Table: Swords,
  Party: Users,
  Sheets: ScrollText,
  Prep: NotebookPen,
  Feed: MessageCircle,
  Sessions: BookOpen,
  Share: Share2,
  Statistics: ChartColumn,
  Settings: SlidersHorizontal,
} satisfies Record<string, IconNode>;

type View = keyof typeof ICONS;

const VIEWS: Record<"gm" | "player" | "spectator", View[]> = {
  gm: ["Table", "Sheets", "Prep", "Feed", "Sessions", "Share", "Statistics", "Settings"],
  player: ["Sheets", "Feed", "Sessions", "Statistics"],
  spectator: ["Party", "Feed", "Sheets", "Sessions", "Statistics"],
};

const roomForFeed = matchMedia("(min-width: 900px)");

export function TablePage() {
  const table = useTable();
  const isWide = useIsWide();
  const roleIfNotGm = table.seat ? "player" : "spectator";
  const role = table.isGm ? "gm" : roleIfNotGm;
  // A wide screen has the feed beside every view, and a phone has the party above its feed.
  const views = VIEWS[role].filter((view) => view !== (isWide ? "Feed" : "Party"));
  const [current, setPicked] = useView(views);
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
  const firstOwn = table.records.all("character").find(({ owner }) => owner === table.seatId);
  const waiting = awaiting(table);
  const labelOf = (view: View) => (
    <>
      <Icon of={ICONS[view]} />
      {view}{" "}
      {view === VIEWS[role][0] && waiting > 0 && (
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
      tabs={views.map((view) => ({ key: view, label: labelOf(view) }))}
      current={current}
      onPick={setPicked}
    />
  );
  return (
    <div class={`table-page ${role}`}>
      <TopBar>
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
      <main>
        {table.isGm && (
          <KeepAlive class="views" shown={current === "Table"}>
            <SessionPrompt />
            <GmScreen onInvite={() => setPicked("Share")} />
          </KeepAlive>
        )}
        {/* The key remounts the sheets for "Hide secrets", so that no secret stays in their
            state. */}
        <KeepAlive class="views" key={table.discreet} shown={current === "Sheets"}>
          <Characters current={character} onPick={setCharacter} />
        </KeepAlive>
        {current === "Prep" && (
          <div class="views">
            <Prep onLaunch={() => setPicked("Table")} />
          </div>
        )}
        {current === "Party" && (
          <div class="views">
            <Watching />
          </div>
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
        showing={current === "Sheets" ? (character ?? firstOwn?.id) : undefined}
      />
    </div>
  );
}

/** How many things need this seat: the GM's queue, or a player's rolls and declined proposals. */
function awaiting(table: Table): number {
  if (!table.isGm) return standingNews(table).filter(({ waits }) => waits).length;
  const slow = table.records.all("begun").filter(({ due }) => due !== undefined);
  return table.records.all("waiting").length + slow.length;
}

/** The view that is showing. Back returns to the one before. */
function useView(views: View[]): [View | undefined, (view: View) => void] {
  const [picked, setPicked] = useState<View>();
  const current = views.find((view) => view === picked) ?? views[0];
  const shown = useRef(current);
  shown.current = current;
  const cancels = useRef<(() => void)[]>([]);
  useEffect(
    () => () => {
      for (const cancel of cancels.current) cancel();
    },
    [],
  );
  function pick(view: View) {
    const left = shown.current;
    if (view !== left) cancels.current.push(onBack(() => setPicked(left)));
    setPicked(view);
  }
  return [current, pick];
}

function useIsWide(): boolean {
  const [isWide, setIsWide] = useState(roomForFeed.matches);
  useEffect(() => {
    const follow = () => setIsWide(roomForFeed.matches);
    roomForFeed.addEventListener("change", follow);
    return () => roomForFeed.removeEventListener("change", follow);
  }, []);
  return isWide;
}

/** The open sheet, which a reload returns to. */
function useCharacter(name: string): [string | undefined, (id: string) => void] {
  const stored = new StoredValue<string>("sessionStorage", name);
  const [character, setCharacter] = useState(() => stored.get());
  useEffect(() => stored.set(character), [character]);
  return [character, setCharacter];
}
