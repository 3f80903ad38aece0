import { useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import type { Entry } from "../connection/wire";
import { counted } from "../kit/words";
import { EntryCard } from "./EntryCard";
import { undoneBy } from "./history";

/** A single entry, or one character's purchases with nothing but purchases between them. */
interface Row {
  /** Newest first. */
  entries: [Entry, ...Entry[]];
  buyer?: string;
}

/** The feed's list, newest first. */
export function Entries({ entries }: { entries: Entry[] }) {
  return (
    <ol>
      {rowsOf(useTable(), entries).map((row) =>
        row.entries.length > 1 ? (
          <Purchases key={`run ${row.entries.at(-1)?.mark}`} {...row} />
        ) : (
          <EntryCard key={row.entries[0].mark} entry={row.entries[0]} />
        ),
      )}
    </ol>
  );
}

function abilitiesIn({ changes = {} }: Entry) {
  return Object.values(changes).flatMap((record) => (record?.record === "ability" ? [record] : []));
}

function rowsOf(table: Table, entries: Entry[]): Row[] {
  const rows: Row[] = [];
  const runs = new Map<string, Row>();
  for (const entry of entries) {
    const isPurchase = table.catalogue.purchases.includes(entry.type) && !undoneBy(table, entry);
    const buyer = isPurchase ? abilitiesIn(entry)[0]?.character : undefined;
    const run = buyer && runs.get(buyer);
    if (run) {
      run.entries.push(entry);
      continue;
    }
    const row: Row = { entries: [entry], buyer };
    rows.push(row);
    if (buyer) runs.set(buyer, row);
    else runs.clear();
  }
  return rows;
}

/** One line, which opens into the purchases themselves. */
function Purchases({ entries, buyer }: Row) {
  const name = useTable().records.find("character", buyer)?.name ?? entries[0].by;
  const bought = entries.toReversed().flatMap(abilitiesIn);
  const levels = new Map(bought.map((each) => [each.id, `${each.name} ${each.level}`]));
  return (
    <li class="entry purchases">
      <details>
        <summary>
          {name} now has {[...levels.values()].join(", ")}.{" "}
          <small>{counted(entries.length, "purchase")}</small>
        </summary>
        <ol>
          {entries.map((entry) => (
            <EntryCard key={entry.mark} entry={entry} />
          ))}
        </ol>
      </details>
    </li>
  );
}
