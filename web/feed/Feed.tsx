import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useSignal, useTable } from "../connection/hooks";
import { Empty, Problem } from "../kit/layout";
import { Entries } from "./Entries";
import { FeedWindow } from "./feedWindow";
import { filterFor, KINDS, numberIn } from "./filters";
import { Announcer } from "./Newest";
import { PlainDice } from "./PlainDice";
import { holds, SessionSelect, useSessions } from "./sessions";
import { TalkLine } from "./TalkLine";
import { useMissed } from "./useMissed";
import "./feed.css";

/** What has happened, newest first. It is `silent` where the caller has an `Announcer` of its own. */
export function Feed({ silent }: { silent?: boolean }) {
  // The key remounts the feed for "Hide secrets", so that no search or fetched card stays behind.
  return <FilteredFeed key={useTable().discreet} silent={silent} />;
}

function FilteredFeed({ silent }: { silent?: boolean }) {
  const table = useTable();
  const [kind, setKind] = useState("Everything");
  const [search, setSearch] = useState("");
  const [showsDice, setShowsDice] = useState(false);
  const [sessionNumber, setSessionNumber] = useState<number>();
  const sessions = useSessions();
  const seq = numberIn(search);
  const session = sessionNumber && seq === undefined ? sessions[sessionNumber - 1] : undefined;
  const feedWindow = useMemo(() => {
    const matches = filterFor(table, kind, search);
    return new FeedWindow(
      table,
      (entry) => (!session || holds(session, entry.seq)) && matches(entry),
      seq ?? session?.first ?? (search.trim() ? 0 : undefined),
    );
  }, [table, kind, search, session?.first, session?.last]);
  useLayoutEffect(() => feedWindow.follow(), [feedWindow]);
  useSignal(feedWindow.changed);
  const top = useRef<HTMLElement>(null);
  const filters = useRef<HTMLDivElement>(null);
  const hasMissed = useMissed(filters);
  function toNewest() {
    if (feedWindow.hasNewer) feedWindow.restart();
    top.current?.scrollIntoView();
  }
  const kinds = Object.keys(KINDS).filter((each) => table.seat || each !== "Mine");
  return (
    <section class="feed" aria-label="Feed" ref={top}>
      <div class="joined" ref={filters}>
        <input
          type="search"
          aria-label="Search the feed"
          placeholder="Search"
          title="Words, or # and an entry's number"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <select
          aria-label="Show"
          value={kind}
          onChange={(event) => setKind(event.currentTarget.value)}
        >
          {kinds.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
        {table.seat && (
          <button
            type="button"
            aria-label="Plain dice"
            aria-pressed={showsDice}
            onClick={() => setShowsDice(!showsDice)}
          >
            Dice
          </button>
        )}
      </div>
      <SessionSelect all="All sessions" value={sessionNumber} onChange={setSessionNumber} />
      {showsDice && <PlainDice />}
      {(feedWindow.hasNewer || hasMissed) && (
        <button type="button" class="primary to-newest" onClick={toNewest}>
          Back to the newest
        </button>
      )}
      {feedWindow.hasNewer && (
        <button type="button" aria-busy={feedWindow.busy} onClick={() => feedWindow.showNewer()}>
          Show newer
        </button>
      )}
      <Entries entries={feedWindow.entries} />
      {!feedWindow.entries.length && <Empty>{whyEmpty(feedWindow)}</Empty>}
      <Problem refusal={feedWindow.refusal} />
      {feedWindow.hasOlder && !feedWindow.looksFurther && (
        <button type="button" aria-busy={feedWindow.busy} onClick={() => feedWindow.showOlder()}>
          Show older
        </button>
      )}
      {!silent && <Announcer />}
      <TalkLine
        onSent={() => {
          if (session?.last) setSessionNumber(undefined);
          toNewest();
        }}
      />
    </section>
  );
}

function whyEmpty({ looksFurther, hasOlder }: FeedWindow): string {
  if (looksFurther) return "Looking through older entries…";
  return hasOlder ? "Nothing recent matches." : "Nothing matches. Try another filter.";
}
