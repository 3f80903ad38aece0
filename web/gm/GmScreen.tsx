import { useState } from "preact/hooks";
import { Returns } from "../audience/Returns";
import { useTable } from "../connection/hooks";
import type { TurnOrder } from "../generated/protocol";
import { Slot } from "../kit/Slot";
import { useTurnOrder } from "../sheet/fight";
import { Acting } from "./Acting";
import { DueRollsPanel } from "./DueRolls";
import { Launched } from "./Launched";
import { LootPanel } from "./LootPanel";
import { ModifiersPanel } from "./ModifiersPanel";
import { Npcs, Party } from "./Party";
import { Queue } from "./Queue";
import { RequestsPanel } from "./RequestsPanel";
import { Toolbar } from "./Toolbar";
import { Tracker } from "./Tracker";
import { useTargets } from "./targets";
import "./gm.css";

/** `onInvite` shows the table's links. */
export function GmScreen({ onInvite }: { onInvite?(): void }) {
  // The key drops all that was on screen, so that no secret outlives "Hide secrets".
  return <Screen key={useTable().discreet} onInvite={onInvite} />;
}

function Screen({ onInvite }: { onInvite?(): void }) {
  const table = useTable();
  const targets = useTargets();
  const order = useTurnOrder();
  const [actor, setActor] = useActor(order);
  const rows = { targets, onAct: setActor };
  return (
    <div class="gm-screen" tabIndex={-1}>
      <div class="gm-columns">
        <div class="gm-column">
          {table.one("fight").round > 0 && <Tracker order={order} {...rows} />}
          <Launched />
          <Party onInvite={onInvite} {...rows} />
          <div class="stack gm-secondary">
            <Npcs {...rows} />
            <LootPanel />
          </div>
        </div>
        {/* What arrives by itself comes last, so that it never moves a tool under the pointer. */}
        <div class="gm-column">
          {actor && <Acting key={actor} character={actor} order={order} onAct={setActor} />}
          <ModifiersPanel targets={targets} />
          <Toolbar targets={targets} />
          <Queue />
          {table.discreet ? <DueRollsPanel /> : <RequestsPanel />}
          <Slot name="gmPanels" with={{}} />
          <Returns />
        </div>
      </div>
    </div>
  );
}

/** Whoever the GM has called on during this turn, or else whoever is next to act. */
function useActor({ round, up, simultaneous, places }: Partial<TurnOrder>) {
  const table = useTable();
  const turn = `${round} ${up}`;
  const [called, setCalled] = useState<{ character?: string; turn: string }>();
  const undeclared = places?.find(
    ({ character, shown, down }) =>
      shown !== undefined && !down && !table.records.all("declaration", character).length,
  );
  const next = simultaneous ? undeclared?.character : up;
  const actor = (called?.turn === turn && called.character) || next;
  return [actor, (character?: string) => setCalled({ character, turn })] as const;
}
