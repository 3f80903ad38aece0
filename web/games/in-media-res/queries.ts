import { useAnswer, useTable } from "../../connection/hooks";
import type { Ability, Character, GiftInFull, GiftSheet } from "../../generated/protocol";
import type { RollSource } from "../../kit/gameViews";

const latest = new WeakMap<Character, GiftSheet>();

export const usesKarma = (ability: Ability) => ability.kind === "gift" || ability.bought_with_karma;

/**
 * The state of a character's gifts. The last answer is remembered for `borrowedBy`, which cannot
 * use hooks.
 */
export function useGifts(character: Character): GiftSheet | undefined {
  const { value } = useAnswer({ type: "gift.readiness", character: character.id });
  if (value) latest.set(character, value);
  return value;
}

/**
 * An ability's price, and the choices of a roll with it and these helpers. They are fetched only
 * for an ability that is opened or being rolled, on a sheet that has gifts or options.
 */
export function useGiftDetails(
  character: Character,
  ability = "",
  helpers: string[] = [],
): GiftInFull | undefined {
  const gifts = useGifts(character)?.abilities ?? {};
  // The primary may be an item or a hung effect, which the question does not know.
  const isAbility = useTable().records.find("ability", ability) || gifts[ability];
  const isWanted = isAbility && Object.keys(gifts).length > 0;
  const question = { type: "gift.in_full", character: character.id, ability, helpers } as const;
  return useAnswer(isWanted ? question : undefined).value;
}

/** The abilities of props that others have handed over. */
export function borrowedBy(character: Character): RollSource[] {
  return Object.entries(latest.get(character)?.abilities ?? {}).flatMap(
    ([id, { borrowed, name, level }]) => (borrowed ? { id, name, level } : []),
  );
}
