import { useAnswer, useTable } from "../connection/hooks";
import type { Place, TurnOrder } from "../generated/protocol";
import { CommandButton } from "../kit/commands";
import type { SheetProps } from "../kit/gameViews";
import { counted } from "../kit/words";
import "./prompts.css";

export function useTurnOrder(): Pick<TurnOrder, "places"> & Partial<TurnOrder> {
  const isOn = useTable().one("fight").round > 0;
  return useAnswer(isOn ? { type: "fight.order" } : undefined).value ?? { places: [] };
}

export function ActionCounter({ place, canAct }: { place: Place; canAct: boolean }) {
  const { character, name, actions, left } = place;
  if (actions === undefined || left === undefined) return null;
  const act = { type: "fight.act", character } as const;
  return (
    <span class="row actions">
      <small>
        <b>{left}</b> of {counted(actions, "action")}
      </small>
      {canAct && (
        <>
          <CommandButton
            class="small quiet"
            name={`Use an action of ${name}`}
            title="Use one"
            command={act}
          >
            −
          </CommandButton>
          <CommandButton
            class="small quiet"
            name={`${name} takes an action back`}
            title="Take one back"
            command={{ ...act, back: true }}
          >
            +
          </CommandButton>
        </>
      )}
    </span>
  );
}

/** On a sheet, during a fight: the order, whose turn it is, and this character's actions. */
export function FightStrip({ character, canAct }: SheetProps) {
  const { round } = useTable().one("fight");
  const { places, up } = useTurnOrder();
  const own = places.find((place) => place.character === character.id);
  const isUp = canAct && up === character.id;
  if (!round) return null;
  return (
    <section class={isUp ? "row fight-strip asked" : "row fight-strip"} aria-label="Fight">
      <strong role="status">
        Round {round}
        {isUp && ": you are up"}
      </strong>
      <ol class="row grow">
        {places.map(({ character, name, has_gone }) => (
          <li key={character} class="badge" aria-current={character === up || undefined}>
            {has_gone ? <s>{name}</s> : name}
          </li>
        ))}
      </ol>
      <div class="row">
        {own && <ActionCounter place={own} canAct={canAct} />}
        {isUp && (
          <CommandButton class="small" command={{ type: "fight.done", character: character.id }}>
            End the turn
          </CommandButton>
        )}
      </div>
    </section>
  );
}
