import { Returns } from "../audience/Returns";
import { useTable } from "../connection/hooks";
import { Slot } from "../kit/Slot";
import { Bucket } from "./Bucket";
import { Fight } from "./Fight";
import { Npcs, Party } from "./Party";
import { Queue } from "./Queue";
import { RequestsPanel } from "./Requests";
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
        {/* A column of their own, so that nothing which arrives moves them under the pointer. */}
        <div class="stack gm-tools">
          <Bucket key={table.discreet} targets={targets} />
          {!table.discreet && <RequestsPanel targets={targets} />}
          <Time targets={targets} />
        </div>
        <div class="stack">
          {!table.discreet && <Npcs targets={targets} />}
          <Slot name="gmPanels" with={{}} />
          <Returns />
        </div>
      </div>
    </div>
  );
}
