/** The characters whom the next modifier, request or fight is for. */

import { useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import { byName, Checks } from "../kit/inputs";
import { useDraft } from "../kit/useDraft";

export interface Targets {
  /** Those who are picked, or the whole party when nobody is. */
  ids: string[];
  picked: string[];
  party: string[];
  /** Such as "Scout, Guide" or "the party". */
  inWords: string;
  pick(ids: string[]): void;
}

export interface Known {
  id: string;
  name: string;
}

/** Every character that this window knows of. With secrets hidden, a shown one is only a name. */
export function knownCharacters({ records }: Table): Known[] {
  const shown = [...records.all("fighter"), ...records.all("sighting")].flatMap(
    ({ character: id, shown_as: name }) =>
      name && !records.find("character", id) ? [{ id, name }] : [],
  );
  return [...records.all("character"), ...shown];
}

/** The GM's screen and the palette share one pick. */
export function useTargets(): Targets {
  const table = useTable();
  const [wanted, pick] = useDraft<string[]>("picked", [], { fleeting: true });
  const chosen = knownCharacters(table).filter(({ id }) => wanted.includes(id));
  return targetsOf(table, chosen, pick);
}

export function targetsOf(table: Table, chosen: Known[], pick: Targets["pick"]): Targets {
  const picked = chosen.map(({ id }) => id);
  const party = table.records
    .all("character")
    .filter(({ owner, approved }) => owner && approved)
    .map(({ id }) => id);
  const inWords = chosen.map((each) => each.name).join(", ") || "the party";
  return { ids: picked.length ? picked : party, picked, party, inWords, pick };
}

export function CharacterChecks(props: {
  among?: Known[];
  value?: string[];
  onChange(ids: string[]): void;
}) {
  const table = useTable();
  const { among = knownCharacters(table), value, onChange } = props;
  const choices = byName(among);
  return <Checks label="Characters" {...{ choices, value, onChange }} />;
}
