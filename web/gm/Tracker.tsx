import { X } from "lucide";
import { useAnswer, useTable } from "../connection/hooks";
import type { Place, TurnOrder } from "../generated/protocol";
import { CommandButton } from "../kit/commands";
import { Icon } from "../kit/Icon";
import { Panel } from "../kit/layout";
import { counted } from "../kit/words";
import { ActionButton } from "./ActionButton";
import { FigureRow, type RowProps } from "./FigureRow";
import { useFightActions } from "./fightActions";
import { ShowButtons } from "./ShowButtons";

/** The fight: everyone in it, in order. */
export function Tracker({ order, ...rows }: RowProps & { order: Partial<TurnOrder> }) {
  const { round, title } = useTable().one("fight");
  const { places = [], up } = order;
  const { advance, others } = useFightActions(rows.targets, order);
  const effects = useAnswer({ type: "lasting.list" }).value?.effects ?? [];
  // Modifiers have chips of their own, which the GM can edit.
  const lasting = effects.filter(({ kind }) => kind !== "modifier");
  return (
    <Panel
      title={`${title ?? "Fight"} · round ${round}`}
      actions={order.round && <ActionButton key={advance.label} action={advance} class="primary" />}
    >
      <ol class="gm-roster gm-order">
        {places.map((place, index) => (
          <FigureRow
            key={place.character}
            figure={place}
            turn={{ place, position: index + 1, of: places.length, isUp: place.character === up }}
            status={<Status place={place} isUp={place.character === up} />}
            lasting={lasting}
            {...rows}
          />
        ))}
      </ol>
      <div class="row gm-buttons">
        {others.map((action) => (
          <ActionButton key={action.label} action={action} />
        ))}
        <ShowButtons figures={places} targets={rows.targets} />
      </div>
    </Panel>
  );
}

function Status({ place, isUp }: { place: Place; isUp: boolean }) {
  const { left, actions, has_gone, busy_with, down, declarations = [] } = place;
  const isWorthTelling = left !== undefined && !down && (isUp || left !== actions);
  return (
    <>
      {has_gone && !down && <small>{busy_with ? `busy: ${busy_with}` : "has acted"}</small>}
      {!has_gone && isWorthTelling && <small class="gm-left">{counted(left, "action")} left</small>}
      {declarations.map(({ id, words, resolved, lapsed }) => (
        <span key={id} class={resolved ? "badge gm-effect" : "badge gm-effect accent"}>
          {lapsed ? "could not roll" : resolved ? "rolled" : "declares"} {words}
          {!resolved && (
            <CommandButton
              name={`Take back ${words} for ${place.name}`}
              command={{ type: "fight.withdraw", declaration: id }}
            >
              <Icon of={X} />
            </CommandButton>
          )}
        </span>
      ))}
    </>
  );
}
