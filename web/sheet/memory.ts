/** All that the page remembers of earlier rolls: whom they were aimed at, and the latest few. */

import type { Draft, Table } from "../connection/table";
import type { RollIn, Target } from "../generated/protocol";

const MOST_RECENT = 3;

// A recent roll's button names these, so they can be rolled again from it.
const NAMED = ["primary", "helpers", "items", "effects", "visibility"];
// These belong to one moment, and the roll is still the same roll without them.
const OF_THE_MOMENT = ["attempt", "band", "difficulty", "targets", "harmless", "aim", "unasked"];

type Aimed = Pick<Draft, "targets" | "harmless">;

interface Memory {
  /** By primary, so that looking for tracks does not become an attack. */
  aimed: Map<string, Aimed>;
  recent: Draft[];
}

const memories = new WeakMap<Table, Map<string, Memory>>();

function memoryOf(table: Table, character: string): Memory {
  const ofTable = memories.get(table) ?? new Map<string, Memory>();
  const memory = ofTable.get(character) ?? { aimed: new Map(), recent: [] };
  memories.set(table, ofTable.set(character, memory));
  return memory;
}

/** `draft` is what the player chose, and `roll` what was sent. */
export function remember(table: Table, draft: Draft, roll: RollIn): void {
  if (roll.request) return;
  const memory = memoryOf(table, roll.character);
  memory.aimed.set(roll.primary, { targets: roll.targets, harmless: roll.harmless });
  const chosen = Object.entries(draft).filter(
    ([field, value]) => isSet(value) && !OF_THE_MOMENT.includes(field),
  );
  if (chosen.some(([field]) => !NAMED.includes(field))) return;
  const again: Draft = Object.fromEntries(chosen);
  const others = memory.recent.filter((each) => `${partsOf(each)}` !== `${partsOf(again)}`);
  memory.recent = [again, ...others].slice(0, MOST_RECENT);
}

function isSet(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}

/** The ids of all that a roll adds up. */
export function partsOf({ primary = "", helpers = [], items = [], effects = [] }: Draft): string[] {
  return [primary, ...helpers, ...items, ...effects];
}

/** Newest first. */
export function recentRolls(table: Table, character: string): Draft[] {
  return memoryOf(table, character).recent;
}

/** Those of this primary's last targets who still stand in the fight. */
export function rememberedTargets(
  table: Table,
  character: string,
  primary: string | undefined,
  known: Target[],
): Aimed {
  const last = memoryOf(table, character).aimed.get(primary ?? "");
  const standing = known.filter(({ in_fight, down }) => in_fight && !down);
  const targets = last?.targets?.filter((id) => standing.some((each) => each.character === id));
  return targets?.length ? { ...last, targets } : {};
}
