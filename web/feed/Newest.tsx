/** The newest of the log, for those who are not looking at the feed. */

import { useLayoutEffect, useState } from "preact/hooks";
import { useSignal, useTable } from "../connection/hooks";
import { actionOn } from "../kit/acquaintance";
import { undoneBy } from "./history";
import { onThrow } from "./landing";
import { MessageCard } from "./MessageCard";
import { RollHeadline } from "./RollCard";
import { entryText } from "./words";

const MOST_READ_ALOUD = 3;

/** Tells a screen reader of each entry as it arrives. */
export function Announcer() {
  const table = useTable();
  const [news, setNews] = useState<{ seq: number; text: string }[]>([]);
  useLayoutEffect(() => table.reset.on(() => setNews([])), [table]);
  useLayoutEffect(() => onThrow(table), [table]);
  useLayoutEffect(
    () =>
      table.arrived.on((entries) => {
        const spoken = entries.map((entry) => ({
          seq: entry.seq,
          text: entryText(table, entry),
        }));
        setNews(spoken.filter(({ text }) => text).slice(-MOST_READ_ALOUD));
      }),
    [table],
  );
  return (
    <div class="unseen" role="log" aria-label="News">
      {news.map(({ seq, text }) => (
        <p key={seq}>{text}</p>
      ))}
    </div>
  );
}

export function NewestRoll({ onOpen }: { onOpen(): void }) {
  const table = useTable();
  useSignal(table.arrived);
  const newest = table.entries.findLast((entry) =>
    entry.message ? entry.seat !== table.seatId : entry.roll && !undoneBy(table, entry),
  );
  const card = newest && table.cards.of(newest);
  const action = actionOn(table, card);
  return newest && card && (action || card.speech) ? (
    <button type="button" class="newest-roll" title="Open the feed" onClick={onOpen}>
      {action && <RollHeadline key={card.seq} action={action} />}
      {card.speech && <MessageCard entry={newest} speech={card.speech} brief />}
    </button>
  ) : null;
}
