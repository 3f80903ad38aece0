import { useState } from "preact/hooks";
import { usePreview, useTable } from "../../../connection/hooks";
import type { AddSpecialIn, QueueItem, Special } from "../../../generated/protocol";
import { Act, Foreseen } from "../../../kit/commands";
import { Badge, Problem } from "../../../kit/layout";
import { labelOf } from "../../../kit/words";
import { Marks, Writing } from "../skills/specials";

export function ApproveSpecial({ waiting }: { waiting: QueueItem }) {
  const table = useTable();
  const [command, setCommand] = useState(waiting.choices?.[0]?.command as AddSpecialIn);
  const preview = usePreview(command);
  return (
    <>
      <div class="row">
        <Badge>{labelOf(table.catalogue, "type:special.add", "way", command.way)}</Badge>
        <Marks special={command.special as Special} />
      </div>
      <details>
        <summary>Change it</summary>
        <div class="stack">
          <Writing value={command} change={(parts) => setCommand({ ...command, ...parts })} />
        </div>
      </details>
      <Foreseen notices={preview.value?.notices} />
      <Problem refusal={preview.refusal} />
      <div class="row">
        <Act
          class="small primary"
          command={{ type: "queue.accept", item: waiting.id, changes: command }}
        >
          Accept
        </Act>
      </div>
    </>
  );
}
