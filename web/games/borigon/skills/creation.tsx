/** A new character: from a blank sheet with the starting HP, to the GM's approval. */

import { useTable } from "../../../connection/hooks";
import type { BuildAccount } from "../../../generated/protocol";
import { Badge } from "../../../kit/Badge";
import { CommandButton, CommandForm } from "../../../kit/commands";
import type { SheetProps } from "../../../kit/gameViews";
import { Panel } from "../../../kit/layout";
import { useGrowth } from "./queries";

export function BuildWithPoints({ onMade }: { onMade(id: string): void }) {
  const table = useTable();
  return (
    <CommandForm
      type="character.create"
      omit={table.isGm ? [] : ["owner"]}
      submit="Start building"
      onDone={(entry) => entry.character && onMade(entry.character)}
    >
      {() => (
        <p>
          A blank sheet with <b>{table.one("history_rules").starting_budget} History Points (HP)</b>{" "}
          to spend on attributes and abilities.
        </p>
      )}
    </CommandForm>
  );
}

export function CreationPanel({ character, canAct }: SheetProps) {
  const { isGm } = useTable();
  const growth = useGrowth(character);
  if (!canAct || !growth?.account || growth.awaits_approval) return null;
  const type = isGm ? "character.approve" : "character.submit";
  return (
    <Panel title="Making this character">
      <ol class="hp-list">
        <li>Raise the attributes first, since each skill starts at its attribute's level.</li>
        <li>Pick abilities from the library, or invent your own, and raise them.</li>
        <li>Send the sheet to the GM. Until it is approved, any purchase can be taken back.</li>
      </ol>
      <div class="row">
        <Budget {...growth.account} />
        <CommandButton class="primary" command={{ type, character: character.id }}>
          {isGm ? "Approve" : "Send to the GM"}
        </CommandButton>
      </div>
    </Panel>
  );
}

export function Budget({ worth, left, budget, over }: BuildAccount) {
  return (
    <p class="grow hp-entry">
      Worth {worth} HP, with {left} HP left.{" "}
      <Badge tone={over ? "bad" : "good"}>
        {over ? `${over} over` : "within"} the budget of {budget}
      </Badge>
    </p>
  );
}
