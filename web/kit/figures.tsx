/** A character as it is seen from across the table. */

import type { Figure, HealthWord, TurnOrder } from "../generated/protocol";
import { DamageTaken, HEALTH_STEPS, HealthBar } from "./HealthBar";

const STEPS: Record<HealthWord, number> = { down: 0, badly_hurt: 1, hurt: 3, unhurt: HEALTH_STEPS };

export function healthWord({ word }: Figure): string {
  return word.replace("_", " ");
}

/** In figures, for a seat that may know them, and else in a word. */
export function FigureHealth({ of: figure, bare }: { of: Figure; bare?: boolean }) {
  const { capacity, left = 0, damage } = figure.health ?? {};
  if (capacity !== undefined) return <HealthBar left={left} of={capacity} bare={bare} />;
  if (damage && !figure.down) return <DamageTaken damage={damage} />;
  const word = damage ? `${damage} damage` : healthWord(figure);
  return <HealthBar word={word} step={STEPS[figure.word]} bare={bare} />;
}

/** It reads the same whether or not an unseen fighter has yet to go. */
export function whoseTurn({ places = [], up, opens_next_round: next }: Partial<TurnOrder>) {
  const name = places.find(({ character }) => character === (up ?? next))?.name;
  return name && (up ? `${name} is up` : `${name} is up next round`);
}

/** `up` is whose turn it is. */
export function faceState(figure: Figure & { has_gone?: boolean }, up?: string) {
  if (figure.down) return "down";
  if (figure.character === up) return "up";
  return figure.has_gone ? "spent" : undefined;
}
