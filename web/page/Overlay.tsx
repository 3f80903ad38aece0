import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Entry } from "../connection/wire";
import { isRoll } from "../feed/filters";
import { undoneBy } from "../feed/history";
import { RollHeadline } from "../feed/RollCard";
import { plainRollOf } from "../feed/words";
import { withMinusSign } from "../kit/words";
import { useTitle } from "./Lobby";
import "./overlay.css";

const MOST_SHOWN = 3;
const TOAST_MS = 12_000;
const GREETING_MS = 4000;

/** Public rolls as they happen, on a transparent page. */
export function Overlay() {
  const table = useTable();
  const [shown, setShown] = useState<Entry[]>([]);
  const [greets, setGreets] = useState(true);
  useTitle("Overlay");
  useEffect(() => void setTimeout(() => setGreets(false), GREETING_MS), []);
  useLayoutEffect(
    () =>
      table.arrived.on((entries) => {
        const rolls = entries.filter(isRoll).slice(-MOST_SHOWN);
        setShown((old) => [...old, ...rolls].slice(-MOST_SHOWN));
        setTimeout(
          () => setShown((old) => old.filter((entry) => !rolls.includes(entry))),
          TOAST_MS,
        );
      }),
    [table],
  );
  // The overlay shows no rolls with a seat's token, since that would put the seat's secrets on the
  // stream.
  const notice = table.seat
    ? "Use the overlay link from the GM's Share tab here."
    : greets && !shown.length && `Rolls at ${table.one("table").name} will appear here.`;
  return (
    <main class="overlay" aria-live="polite">
      {notice ? (
        <p class="toast">{notice}</p>
      ) : (
        shown
          .filter(({ seq }) => !undoneBy(table, seq))
          .map((entry) => <Toast key={entry.seq} entry={entry} />)
      )}
    </main>
  );
}

function Toast({ entry }: { entry: Entry }) {
  const { catalogue } = useTable();
  const { roll } = entry;
  const plain = plainRollOf(entry);
  const unexpected = roll?.unexpected && catalogue.second_die[roll.unexpected];
  return (
    <div class="toast">
      {roll && <RollHeadline roll={roll} />}
      {unexpected && (
        <p class="afterword">
          Second d10: {roll.dice?.[1]}. <strong>{unexpected.label}</strong>
        </p>
      )}
      {entry.amends && <p class="afterword">Amended by the GM</p>}
      {plain && (
        <span class="headline accent">
          <span class="what">
            <span>
              <strong>{entry.by}</strong> · {plain.formula}
            </span>
            {plain.label && <em>{plain.label}</em>}
            <small class="arithmetic">
              {plain.dice?.map((die) => (die.counts ? die.face : `(${die.face})`)).join(", ")}
            </small>
          </span>
          <span class="verdict">
            <strong>{withMinusSign(plain.total ?? 0)}</strong>
          </span>
        </span>
      )}
    </div>
  );
}
