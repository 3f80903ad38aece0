/** The characters whom the next modifier, request or fight is for. */

import { useState } from "preact/hooks";
import { useTable } from "../connection/hooks";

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
