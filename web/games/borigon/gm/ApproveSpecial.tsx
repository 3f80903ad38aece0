import { useState } from "preact/hooks";
import { usePreview, useTable } from "../../../connection/hooks";
import type { AddSpecialIn, QueueItem, Special } from "../../../generated/protocol";
import { CommandButton, PreviewNotices } from "../../../kit/commands";
import { Badge, Problem } from "../../../kit/layout";
import { labelOf } from "../../../kit/words";
import { SpecialBadges, SpecialFields } from "../skills/specials";

export function ApproveSpecial({ waiting }: { waiting: QueueItem }) {
  const table = useTable();
  const [command, setCommand] = useState(waiting.choices?.[0]?.command as AddSpecialIn);
  const preview = usePreview(command);
  return (
    <>
      <div class="row">
        <Badge>{labelOf(table.catalogue, "type:special.add", "way", command.way)}</Badge>
        <SpecialBadges special={command.special as Special} />
      </div>
      <details>
        <summary>Change it</summary>
        <div class="stack">
          <SpecialFields value={command} change={(parts) => setCommand({ ...command, ...parts })} />
        </div>
      </details>
      <PreviewNotices notices={preview.value?.notices} />
      <Problem refusal={preview.refusal} />
      <div class="row">
        <CommandButton
          class="small primary"
          command={{ type: "queue.accept", item: waiting.id, changes: command }}
        >
          Accept
        </CommandButton>
      </div>
    </>
  );
}
