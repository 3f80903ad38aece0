import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Entry } from "../connection/wire";
import { isRoll } from "../feed/filters";
import { Deed, RollHeadline } from "../feed/RollCard";
import { facesText } from "../feed/words";
import type { Card } from "../generated/protocol";
import { useTitle } from "./Lobby";
import "./overlay.css";

const MOST_SHOWN = 3;
const TOAST_MS = 12_000;
const GREETING_MS = 4000;

/** Public rolls as they happen, and what the GM says aloud, on a transparent page. */
export function Overlay() {
  const table = useTable();
  const [shown, setShown] = useState<Entry[]>([]);
  const [greets, setGreets] = useState(true);
  useTitle("Overlay");
  useEffect(() => void setTimeout(() => setGreets(false), GREETING_MS), []);
  useLayoutEffect(
    () =>
      table.arrived.on((entries) => {
        const rolls = entries.filter((entry) => isRoll(entry) || entry.message).slice(-MOST_SHOWN);
        setShown((old) => [...old, ...rolls].slice(-MOST_SHOWN));
        setTimeout(
          () => setShown((old) => old.filter((entry) => !rolls.includes(entry))),
          TOAST_MS,
        );
      }),
    [table],
  );
  const cards = shown.flatMap((entry) => table.cards.of(entry) ?? []);
  // An amendment takes the place of the roll's earlier card.
  const standing = cards.filter((card) => !card.undone_by && !card.amended);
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
        standing.map((card) => <Toast key={card.seq} card={card} />)
      )}
    </main>
  );
}

function Toast({ card: { action, speech, note } }: { card: Card }) {
  if (speech) {
    return (
      <p class="toast spoken">
        <strong>{speech.who}</strong> {speech.text}
      </p>
    );
  }
  if (!action) return null;
  const { twist } = action;
  return (
    <div class="toast">
      {action.outcome ? (
        <RollHeadline action={action} />
      ) : (
        <span class={`headline ${action.tone}`}>
          <span class="what">
            <Deed action={action} />
            {action.attempt && <em>{action.attempt}</em>}
            <small class="arithmetic">{facesText(action.dice, ", ")}</small>
          </span>
          <span class="verdict">
            <strong>{action.verdict}</strong>
          </span>
        </span>
      )}
      {twist && (
        <p class="afterword">
          Second d10: {twist.face}. <strong>{twist.label}</strong>
        </p>
      )}
      {note && <p class="afterword">Amended by the GM</p>}
    </div>
  );
}
