import { useAnswer, useTable } from "../../connection/hooks";
import type { Place } from "../../generated/protocol";
import { Act } from "../../kit/commands";
import { counted } from "../../kit/words";
import type { SheetProps } from "../feature";

export function useOrder(): Place[] {
  const isOn = useTable().one("fight").round > 0;
  return useAnswer(isOn ? { type: "fight.order" } : undefined).value?.places ?? [];
}

export function Actions({ place, canAct }: { place: Place; canAct: boolean }) {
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
          <Act class="small" name={`Use an action of ${name}`} command={act}>
            Use
          </Act>
          <Act
            class="small quiet"
            name={`${name} takes an action back`}
            title="Take one back"
            command={{ ...act, back: true }}
          >
            ↶
          </Act>
        </>
      )}
    </span>
  );
}

/** On a sheet, during a fight: the order, and this character's actions. */
export function FightStrip({ character, canAct }: SheetProps) {
  const { round } = useTable().one("fight");
  const places = useOrder();
  const own = places.find((place) => place.character === character.id);
  if (!round) return null;
  return (
    <section class="row fight-strip" aria-label="Fight">
      <strong>Round {round}</strong>
      <ol class="row grow">
        {places.map((place) => (
          <li key={place.character} class={place === own ? "badge accent" : "badge"}>
            {place.name}
          </li>
        ))}
      </ol>
      {own && <Actions place={own} canAct={canAct} />}
    </section>
  );
}
