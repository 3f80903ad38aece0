/** Lookups that several views of skills and History Points share. */

import { useAnswer } from "../../../connection/hooks";
import type { Table } from "../../../connection/table";
import type { Ability, Character, ListedAbility, Records } from "../../../generated/protocol";

export function useGrowth(character: Character | undefined) {
  return useAnswer(character && { type: "growth.read", character: character.id }).value;
}

/** The one record of a kind that an ability has, if it has one. */
export function recordOf<Tag extends keyof Records>(table: Table, tag: Tag, ability: Ability) {
  return table.records.find(tag, `${tag}-of-${ability.id}`);
}

/** The fields by which a command names an ability. */
export function abilityRef({ character, id }: Ability) {
  return { character, ability: id };
}

/** The words on a button that gets an ability. A disadvantage is usually free. */
export function buyLabel(price: number): string {
  return price ? `Buy for ${price} HP` : "Take it";
}

export function usesPoints({ kind, bought_with_karma }: Ability): boolean {
  return kind !== "gift" && !bought_with_karma;
}

/** The library's ability of this name, with the specials that it suggests. */
export function useNamesake({ name, grade }: Ability): ListedAbility | undefined {
  const { rows = [] } =
    useAnswer({ type: "library.read", sort: "ability", search: name }).value ?? {};
  const namesakes = rows.filter((row) => row.name === name);
  const row = namesakes.find(({ ability }) => ability?.grade === grade) ?? namesakes[0];
  const { material } = useAnswer(row && { type: "library.entry", entry: row.id }).value ?? {};
  return material?.sort === "ability" ? material : undefined;
}
