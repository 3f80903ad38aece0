import { Returns } from "../audience/Returns";
import { useTable } from "../connection/hooks";
import { Slot } from "../kit/Slot";
import { Fight } from "./Fight";
import { LootPanel } from "./LootPanel";
import { ModifiersPanel } from "./ModifiersPanel";
import { Npcs, Party } from "./Party";
import { Queue } from "./Queue";
import { RequestsPanel } from "./RequestsPanel";
import { Time } from "./Time";
import { useTargets } from "./targets";
import "./gm.css";

/** `onInvite` shows the table's links. */
export function GmScreen({ onInvite }: { onInvite?(): void }) {
  const table = useTable();
  const targets = useTargets();
  return (
    <div class="gm-screen" tabIndex={-1}>
      <div class="stack gm-columns">
        <div class="stack">
          <Queue />
          <Fight targets={targets} />
          <Party targets={targets} onInvite={onInvite} />
        </div>
        {/* The tools have their own column, so that a new queue item never moves them under the
            pointer. */}
        <div class="stack gm-tools">
          <ModifiersPanel key={table.discreet} targets={targets} />
          {!table.discreet && <RequestsPanel targets={targets} />}
          <Time targets={targets} />
        </div>
        <div class="stack">
          {!table.discreet && <Npcs targets={targets} />}
          <LootPanel key={table.discreet} />
          <Slot name="gmPanels" with={{}} />
          <Returns />
        </div>
      </div>
    </div>
  );
}
