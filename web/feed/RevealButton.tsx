import { useTable } from "../connection/hooks";
import type { Entry } from "../connection/wire";
import { Badge } from "../kit/Badge";
import { CommandButton } from "../kit/commands";

export function RevealButton({ entry }: { entry: Entry }) {
  const table = useTable();
  const { seq } = entry;
  const visibility = (entry.roll ?? entry.plain)?.visibility ?? "public";
  // A defence that is told on its attack's card has no roll to show here, and is revealed there.
  const action = table.cards.of(entry)?.action;
  if (!table.isGm || visibility === "public" || !action) return null;
  if (
    table.records.find("revealed_roll", `revealed_roll-${entry.amends ?? seq}`) ||
    !action.privacy
  )
    return <Badge>Revealed</Badge>;
  return (
    <CommandButton
      class="quiet small"
      name={`Reveal entry ${seq}`}
      command={{ type: "roll.reveal", seq }}
    >
      Reveal
    </CommandButton>
  );
}
