import { useSender, useTable } from "../connection/hooks";
import type { Place } from "../generated/protocol";
import { CommandButton, CommandDialog } from "../kit/commands";
import { Panel, Problem } from "../kit/layout";
import { ActionCounter, useTurnOrder } from "../sheet/fight";
import type { Targets } from "./targets";

/**
 * Starts a fight, or adds to one. The whole party is ticked as well as whoever is picked, since
 * most fights involve it.
 */
export function FightStarter({ targets }: { targets: Targets }) {
  const table = useTable();
  const isOn = table.one("fight").round > 0;
  const isOut = (id: string) => !table.records.all("fighter", id).length;
  const characters = [...new Set([...targets.party, ...targets.picked])].filter(isOut);
  return (
    <CommandDialog
      label={isOn ? "Bring in…" : "Start a fight…"}
      class="small"
      title="Who is in the fight?"
      type="fight.join"
      initial={{ characters }}
      submit={isOn ? "Bring them in" : "Start"}
    />
  );
}

export function Fight({ targets }: { targets: Targets }) {
  const { round } = useTable().one("fight");
  const { places, up, declared = [] } = useTurnOrder();
  if (!round) return null;
  return (
    <Panel
      title={`Fight, round ${round}`}
      actions={
        <>
          {declared.length > 0 && <ResolveScene declared={declared} />}
          {up && (
            <CommandButton class="small primary" command={{ type: "fight.turn", character: up }}>
              Next turn
            </CommandButton>
          )}
          <CommandButton class={up ? "small" : "small primary"} command={{ type: "fight.next" }}>
            Next round
          </CommandButton>
        </>
      }
    >
      <ol class="list gm-roster">
        {places.map((place, index) => (
          <Fighter
            key={place.character}
            place={place}
            position={index + 1}
            of={places.length}
            isUp={place.character === up}
          />
        ))}
      </ol>
      <div class="row">
        <FightStarter targets={targets} />
        <CommandButton class="small" command={{ type: "fight.end" }}>
          End the fight
        </CommandButton>
      </div>
    </Panel>
  );
}

/** Each declaration is a roll with a card of its own, so each is sent in turn. */
function ResolveScene({ declared }: { declared: string[] }) {
  const { send, busy, refusal } = useSender();
  async function resolve() {
    for (const declaration of declared) {
      if (!(await send({ type: "fight.resolve", declaration }))) return;
    }
  }
  return (
    <>
      <button type="button" class="small primary" aria-busy={busy} onClick={resolve}>
        Resolve the scene ({declared.length})
      </button>
      <Problem refusal={refusal} />
    </>
  );
}

interface FighterProps {
  place: Place;
  position: number;
  of: number;
  isUp: boolean;
}

function Fighter({ place, position, of, isUp }: FighterProps) {
  const table = useTable();
  const { character, name, has_gone } = place;
  const isSecret = !table.records.find("character", character)?.owner;
  const shown = !!table.records.all("fighter", character)[0]?.shown_as;
  const above = position === 1 ? of : position - 1;
  const below = position === of ? 1 : position + 1;
  const move = (to: number) => ({ type: "fight.move", character, to }) as const;
  return (
    <li class="row gm-fighter" aria-current={isUp || undefined}>
      <CommandButton
        class={has_gone ? "gm-turn gone" : "gm-turn"}
        name={has_gone ? `Give ${name} another turn` : `End turn ${position}, ${name}'s`}
        title={has_gone ? "Give another turn" : "End the turn"}
        command={{ type: "fight.done", character, back: has_gone }}
      >
        {has_gone ? "✓" : position}
      </CommandButton>
      <strong class="grow" title={name}>
        {name}
      </strong>
      <span class="row gm-actions">
        {isSecret && (
          <CommandButton
            class="small quiet"
            name={shown ? `Hide ${name} from the players` : `Show ${name} to the players`}
            command={{ type: "fight.show", character, shown: !shown }}
          >
            {shown ? "Hide" : "Show"}
          </CommandButton>
        )}
        <ActionCounter place={place} canAct />
        {/* With secrets hidden the order omits secret fighters, so these positions would be
            wrong. */}
        {!table.discreet && (
          <>
            <CommandButton class="small quiet" name={`Move ${name} up`} command={move(above)}>
              ↑
            </CommandButton>
            <CommandButton class="small quiet" name={`Move ${name} down`} command={move(below)}>
              ↓
            </CommandButton>
          </>
        )}
        <CommandButton
          class="small quiet"
          name={`Take ${name} out of the fight`}
          command={{ type: "fight.leave", character }}
        >
          ✕
        </CommandButton>
      </span>
    </li>
  );
}
