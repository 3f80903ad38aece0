import { useTable } from "../connection/hooks";
import { Slot } from "../features/Slot";
import { PlainDice } from "../features/table/dice";
import { Check } from "../kit/inputs";
import { Empty } from "../kit/layout";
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
          <Fight targets={targets} />
          <Party targets={targets} />
          {!table.discreet && <Npcs targets={targets} />}
        </div>
        <div class="stack">
          <Bucket targets={targets} />
          {!table.discreet && <Requests targets={targets} />}
          <Time targets={targets} />
          <Slot name="gmPanels" with={{}} />
          <PlainDice />
        </div>
      </div>
    </div>
  );
}
