import { useAnswer, useTable } from "../connection/hooks";
import type { Place, TurnOrder } from "../generated/protocol";
import { CommandButton } from "../kit/commands";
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
