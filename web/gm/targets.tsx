/** The characters whom the next modifier, request or fight is for. */

import { useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import { type InputProps, Select } from "../kit/inputs";

export interface Targets {
  /** Those who are picked, or the whole party when nobody is. */
  ids: string[];
  picked: string[];
  party: string[];
  pick(ids: string[]): void;
}

export function useTargets(): Targets {
  const characters = useTable().records.all("character");
  const [wanted, pick] = useState<string[]>([]);
  const picked = characters.filter(({ id }) => wanted.includes(id)).map(({ id }) => id);
  const party = characters.filter(({ owner, approved }) => owner && approved).map(({ id }) => id);
  return { ids: picked.length ? picked : party, picked, party, pick };
}

export function TargetsLine({ targets, isScene }: { targets: Targets; isScene?: boolean }) {
  const table = useTable();
  const names = targets.picked.map((id) => table.records.find("character", id)?.name);
  return (
    <span class="muted" role="status">
      for <b>{isScene ? "everyone in the scene" : names.join(", ") || "the whole party"}</b>
    </span>
  );
}

/** By name, so that one choice serves several sheets. */
export function AbilityChoice(
  props: InputProps<string> & { characters: string[]; blank?: string },
) {
  const table = useTable();
  const abilities = props.characters.flatMap((id) => table.records.all("ability", id));
  const names = new Set(abilities.map(({ name }) => name).sort((a, b) => a.localeCompare(b)));
  const choices = [...names].map((name) => ({ value: name, label: name }));
  return <Select blank="Any" {...props} choices={choices} />;
}
