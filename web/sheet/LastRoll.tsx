import { useSignal, useTable } from "../connection/hooks";
import { undoneBy } from "../feed/history";
import { RollCard } from "../feed/RollCard";
import type { Character } from "../generated/protocol";

/**
 * The character's last roll, shown under the Roll button because on a phone the feed is another
 * tab.
 */
export function LastRoll({ character }: { character: Character }) {
  const table = useTable();
  useSignal(table.arrived);
  const entry = table.entries.findLast(({ roll }) => roll?.character === character.id);
  const isUndone = entry && undoneBy(table, entry.seq);
  return entry?.roll && !isUndone ? (
    <section class="last-roll" aria-label="Last roll">
      <RollCard key={entry.seq} roll={entry.roll} />
    </section>
  ) : null;
}
