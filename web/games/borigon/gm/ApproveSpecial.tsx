import { useTable } from "../../../connection/hooks";
import type { AddSpecialIn, QueueItem, Special } from "../../../generated/protocol";
import { Badge } from "../../../kit/Badge";
import { Accepting } from "../../../kit/proposals";
import { useDraft } from "../../../kit/useDraft";
import { labelOf } from "../../../kit/words";
import { SpecialBadges, SpecialFields } from "../skills/specials";

export function ApproveSpecial({ waiting }: { waiting: QueueItem }) {
  const table = useTable();
  const proposed = waiting.choices?.[0]?.command as AddSpecialIn;
  const [command, setCommand] = useDraft(`approving:${waiting.id}`, proposed);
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
      <Accepting waiting={waiting} changes={command} />
    </>
  );
}
