import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useSignal, useTable } from "../connection/hooks";
import { Empty, Problem } from "../kit/layout";
import { EntryCard } from "./EntryCard";
import { filterFor, KINDS } from "./filters";
import { Announcer } from "./Newest";
import { PlainDice } from "./PlainDice";
import { Stretch } from "./stretch";
import "./feed.css";

/** What has happened, newest first. It is `silent` where the caller has an `Announcer` of its own. */
export function Feed({ silent }: { silent?: boolean }) {
  // Drawn afresh for screen sharing, so that no search or fetched card is left over.
  return <FilteredFeed key={useTable().discreet} silent={silent} />;
}

function FilteredFeed({ silent }: { silent?: boolean }) {
  const table = useTable();
  const [kind, setKind] = useState("Everything");
  const [search, setSearch] = useState("");
  const [showsDice, setShowsDice] = useState(false);
  const stretch = useMemo(
    () => new Stretch(table, filterFor(table, kind, search)),
    [table, kind, search],
  );
  useLayoutEffect(() => stretch.follow(), [stretch]);
  useSignal(stretch.changed);
  const top = useRef<HTMLElement>(null);
  const kinds = Object.keys(KINDS).filter((each) => table.seat || each !== "Mine");
  return (
    <section class="feed" aria-label="Feed" ref={top}>
      <div class="joined">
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
      {showsDice && <PlainDice />}
      {stretch.hasNewer && (
        <>
          <button
            type="button"
            class="primary to-newest"
            onClick={() => {
              stretch.restart();
              top.current?.scrollIntoView();
            }}
          >
            Back to the newest
          </button>
          <button type="button" aria-busy={stretch.busy} onClick={() => stretch.showNewer()}>
            Show newer
          </button>
        </>
      )}
      <ol>
        {stretch.entries.map((entry) => (
          <EntryCard key={entry.mark} entry={entry} nearby={stretch.entries} />
        ))}
      </ol>
      {!stretch.entries.length && (
        <Empty>
          {stretch.hasOlder ? "Nothing recent matches." : "Nothing matches. Try another filter."}
        </Empty>
      )}
      <Problem refusal={stretch.refusal} />
      {stretch.hasOlder && (
        <button type="button" aria-busy={stretch.busy} onClick={() => stretch.showOlder()}>
          Show older
        </button>
      )}
      {!silent && <Announcer />}
    </section>
  );
}
