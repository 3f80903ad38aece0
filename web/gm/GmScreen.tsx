import { useTable } from "../connection/hooks";
import { Slot } from "../features/Slot";
import { PlainDice } from "../features/table/dice";
import { Bucket } from "./Bucket";
import { Fight } from "./Fight";
import { Npcs, Party } from "./Party";
import { Queue } from "./Queue";
import { Requests } from "./Requests";
import { Time } from "./Time";
import { useTargets } from "./targets";
import "./gm.css";

export function GmScreen() {
  const table = useTable();
  const targets = useTargets();
  return (
    <div class="stack gm-screen" tabIndex={-1}>
      <Queue />
      <div class="gm-columns">
        <div class="stack">
          <Fight targets={targets} />
          <Party targets={targets} />
          {!table.discreet && <Npcs targets={targets} />}
        </div>
        <div class="stack">
          <Bucket key={table.discreet} targets={targets} />
          {!table.discreet && <Requests targets={targets} />}
          <Time targets={targets} />
          <Slot name="gmPanels" with={{}} />
          <PlainDice />
        </div>
      </div>
    </div>
  );
}
