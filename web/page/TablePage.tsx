import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Seats } from "../audience/Seats";
import { Share } from "../audience/Share";
import { Statistics } from "../audience/Statistics";
import { useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import { Feed } from "../feed/Feed";
import { Announcer, NewestRoll } from "../feed/Newest";
import { GmScreen } from "../gm/GmScreen";
import { Settings } from "../gm/Settings";
import { Badge, Tabs } from "../kit/layout";
import { Kept } from "../kit/tabbed";
import { Characters } from "../sheet/Characters";
import { useTitle } from "./Lobby";
import { Stored } from "./stored";
import { TopBar } from "./TopBar";
import { YourData } from "./tableData";
import { go } from "./visits";

type View = "Table" | "Sheets" | "Feed" | "Share" | "Statistics" | "Settings";

const VIEWS: Record<"gm" | "player" | "spectator", View[]> = {
  gm: ["Table", "Sheets", "Feed", "Share", "Statistics", "Settings"],
  player: ["Sheets", "Feed", "Statistics"],
  spectator: ["Feed", "Sheets", "Statistics"],
};

const roomForFeed = matchMedia("(min-width: 900px)");

export function TablePage() {
  const table = useTable();
  const isWide = useIsWide();
  const [picked, setPicked] = useState<View>();
  const [character, setCharacter] = useCharacter(`character:${table.tableId}:${table.seatId}`);
  useLayoutEffect(
    () =>
      table.sheetWanted.on((wanted) => {
        setCharacter(wanted);
        setPicked("Sheets");
      }),
    [table],
  );
  const role = table.isGm ? "gm" : table.seat ? "player" : "spectator";
  const views = VIEWS[role].filter((view) => !isWide || view !== "Feed");
  const current = views.find((view) => view === picked) ?? views[0];
  const waiting = awaiting(table);
  const labelOf = (view: View) => (
    <>
      {view}{" "}
      {view === VIEWS[role][0] && waiting > 0 && (
        <Badge tone="accent" title="Waiting for you">
          {waiting}
        </Badge>
      )}
    </>
  );
  useTitle(`${waiting ? `(${waiting}) ` : ""}${table.one("table").name}`);
  return (
    <div class={`table-page ${role}`}>
      <TopBar />
      <Tabs<View>
        label="Views"
        tabs={views.map((view) => ({ key: view, label: labelOf(view) }))}
        current={current}
        onPick={setPicked}
      />
      <main>
        {table.isGm && (
          <Kept class="views" shown={current === "Table"}>
            <GmScreen onInvite={() => setPicked("Share")} />
          </Kept>
        )}
        {/* Drawn afresh for screen sharing, so that no answer from before is left in it. */}
        <Kept class="views" key={table.discreet} shown={current === "Sheets"}>
          <Characters current={character} onPick={setCharacter} />
        </Kept>
        {current === "Share" && (
          <div class="views stack">
            <Share onNewGmToken={(token) => go({ door: "gm", token })} />
            <Seats />
          </div>
        )}
        {current === "Statistics" && (
          <div class="views">
            <Statistics />
          </div>
        )}
        {table.isGm && (
          <Kept class="views" shown={current === "Settings"}>
            <div class="stack gm-settings">
              <Settings />
              <YourData />
            </div>
          </Kept>
        )}
        <div class="beside" hidden={!isWide && current !== "Feed"}>
          <Feed silent />
        </div>
        {!isWide && current !== "Feed" && <NewestRoll onOpen={() => setPicked("Feed")} />}
        <Announcer />
      </main>
    </div>
  );
}

/** How many things need this seat: the GM's queue, or the rolls that a player has to make. */
function awaiting({ records, isGm, seatId }: Table): number {
  const slow = records.all("begun").filter(({ due }) => due !== undefined);
  if (isGm) return records.all("waiting").length + slow.length;
  const own = records.all("character").filter(({ owner }) => owner && owner === seatId);
  const asked = own
    .flatMap(({ id }) => records.all("roll_request", id))
    .filter(({ answered, waits }) => !answered && !waits);
  const ready = own
    .flatMap(({ id }) => records.all("begun", id))
    .filter(({ due }) => due === undefined);
  return asked.length + ready.length;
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
  const stored = new Stored<string>("sessionStorage", name);
  const [character, setCharacter] = useState(() => stored.get());
  useEffect(() => stored.set(character), [character]);
  return [character, setCharacter];
}
