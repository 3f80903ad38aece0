import { useAnswer } from "../../connection/hooks";
import type { Character, GiftSheet } from "../../generated/protocol";
import type { RollSource } from "../feature";

const latest = new WeakMap<Character, GiftSheet>();

/** Every view of one character shares the one answer. */
export function useGifts(character: Character): GiftSheet | undefined {
  const { value } = useAnswer({ type: "gift.readiness", character: character.id });
  if (value) latest.set(character, value);
  return value;
}

/** The abilities of props that others have handed over. */
export function borrowedBy(character: Character): RollSource[] {
  return Object.entries(latest.get(character)?.abilities ?? {}).flatMap(
    ([id, { borrowed, name, level }]) => (borrowed ? { id, name, level } : []),
  );
}
