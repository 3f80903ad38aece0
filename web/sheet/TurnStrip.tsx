import { X } from "lucide";
import { useTable } from "../connection/hooks";
import { CommandButton } from "../kit/commands";
import { Face } from "../kit/Face";
import { faceState, healthWord, whoseTurn } from "../kit/figures";
import type { SheetProps } from "../kit/gameViews";
import { Icon } from "../kit/Icon";
import { ActionCounter, useTurnOrder } from "./fight";
import "./prompts.css";

/** During a fight: whose turn it is, the order, and this character's actions. */
export function TurnStrip({ character, canAct }: SheetProps) {
  const table = useTable();
  const { round } = table.one("fight");
  const order = useTurnOrder();
  const { places, up, simultaneous } = order;
  if (!round) return null;
  const own = places.find((place) => place.character === character.id);
  const declares = canAct && simultaneous && own && !own.down && !own.declarations?.length;
  const isUp = canAct && up === character.id;
  const heading = [
    isUp && !table.isGm && "Your turn",
    declares && "Declare what you do",
    whoseTurn(order),
  ].find(Boolean);
  const declared = own?.declarations?.filter((each) => !each.resolved) ?? [];
  return (
    <section class={isUp || declares ? "turn-strip warn" : "turn-strip"} aria-label="Fight">
      <div class="whose-turn">
        <p role="status">
          {heading && <strong>{heading} </strong>}
          <small>Round {round}</small>
        </p>
        {own && <ActionCounter place={own} canAct={canAct} />}
      </div>
      <ol>
        {places.map((place) => (
          <li
            key={place.character}
            title={place.name}
            aria-current={place.character === up || undefined}
          >
            <Face of={place.character} size={29} state={faceState(place, up)} />
            <span class="unseen">{place.name}, </span>
            <small class={place.word === "unhurt" ? "unseen" : place.word}>
              {healthWord(place)}
            </small>
          </li>
        ))}
      </ol>
      {isUp && (
        <CommandButton
          class="small"
          command={{ type: "fight.done", character: character.id, round }}
        >
          End turn
        </CommandButton>
      )}
      {canAct && declared.length > 0 && (
        <div class="row declared">
          <small>Declared</small>
          {declared.map(({ id, words }) => (
            <CommandButton
              key={id}
              class="chip"
              name={`Take back ${words}`}
              command={{ type: "fight.withdraw", declaration: id }}
            >
              {words} <Icon of={X} />
            </CommandButton>
          ))}
        </div>
      )}
    </section>
  );
}
