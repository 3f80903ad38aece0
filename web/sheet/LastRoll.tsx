import { useSignal, useTable } from "../connection/hooks";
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
  const card = entry && table.cards.of(entry);
  return card?.action && !card.undone_by ? (
    <section class="last-roll" aria-label="Last roll">
      <RollCard key={card.seq} action={card.action} />
    </section>
  ) : null;
}
