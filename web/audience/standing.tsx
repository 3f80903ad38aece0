/** The scoreboard, as both the overlay and the spectator's page draw it. */

import type { Figure, LastingRow, Scoreboard, TurnOrder } from "../generated/protocol";
import { Chip } from "../kit/Chip";
import { Face } from "../kit/Face";
import { FigureHealth, faceState } from "../kit/figures";
import { signed } from "../kit/words";
import "./standing.css";

const MOST_CHIPS = 3;

interface FiguresProps {
  label: string;
  figures: Figure[];
  board: Scoreboard;
  onOpen?(character: string): void;
}

/** A card for each figure: its face, its health and what lies on it. */
export function Figures({ onOpen, ...props }: FiguresProps) {
  const { order, effects } = props.board;
  return (
    <ul class="standees" aria-label={props.label}>
      {props.figures.map((figure) => {
        const { character, name, down } = figure;
        const isUp = character === order.up;
        const borne = effects.filter((each) => (each.character ?? character) === character);
        return (
          <li key={character} class={`standee ${figure.word}`} aria-current={isUp || undefined}>
            <Face of={character} state={faceState(figure, order.up)} />
            <div>
              <p>
                <strong>{name}</strong>
                {down && <Chip tone="bad">Down</Chip>}
                <Effects of={borne} />
              </p>
              <FigureHealth of={figure} bare={down && !figure.health} />
            </div>
            {onOpen && (
              <button
                type="button"
                aria-label={`${name}'s sheet`}
                onClick={() => onOpen(character)}
              />
            )}
          </li>
        );
      })}
    </ul>
  );
}

function Effects({ of: effects }: { of: LastingRow[] }) {
  const more = effects.slice(MOST_CHIPS);
  return (
    <>
      {effects.slice(0, MOST_CHIPS).map(({ id, name, amount, until }) => (
        <Chip key={id} title={until} tone={amount ? (amount < 0 ? "bad" : "good") : undefined}>
          {amount ? `${name} ${signed(amount)}` : name}
        </Chip>
      ))}
      {more.length > 0 && (
        <Chip title={more.map(({ name }) => name).join(", ")}>{more.length} more</Chip>
      )}
    </>
  );
}

/** The round and everyone in it. Foes often share a face, so each has its name and its health. */
export function OrderStrip({ order }: { order: TurnOrder }) {
  if (!order.round) return null;
  return (
    <section class="order-strip" aria-label="Turn order">
      <strong>
        {order.opens_next_round ? "End of round" : "Round"} {order.round}
      </strong>
      <ol>
        {order.places.map((place) => (
          <li
            key={place.character}
            class={place.word}
            aria-current={place.character === order.up || undefined}
          >
            <Face of={place.character} state={faceState(place, order.up)} />
            <small>{place.name}</small>
            {place.down ? <b>Down</b> : <FigureHealth of={place} bare />}
          </li>
        ))}
      </ol>
    </section>
  );
}
