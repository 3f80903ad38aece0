import { useTable } from "../connection/hooks";
import { Slot } from "../features/Slot";
import { Check } from "../kit/inputs";
import { Empty } from "../kit/layout";
import { Bucket } from "./Bucket";
import { Npcs, Party } from "./Party";
import { Queue } from "./Queue";
import { Time } from "./Time";
import { useTargets } from "./targets";
import "./gm.css";

export function GmScreen() {
  const table = useTable();
  const targets = useTargets();
  return (
    <div class="stack gm-screen" tabIndex={-1}>
      <Check
        label="Hide secrets: I am sharing this screen"
        value={table.discreet}
        onChange={(on) => table.setDiscreet(on)}
      />
      {table.discreet ? (
        <Empty>
          This window is sent only what a spectator sees. Your queue, presets, characters and hidden
          modifiers come back when you switch this off, and stay on your other devices.
        </Empty>
      ) : (
        <Queue />
      )}
      <div class="gm-columns">
        <div class="stack">
          <Party targets={targets} />
          {!table.discreet && <Npcs targets={targets} />}
        </div>
        <div class="stack">
          <Bucket targets={targets} />
          <Time />
          <Slot name="gmPanels" with={{}} />
        </div>
      </div>
    </div>
  );
}
