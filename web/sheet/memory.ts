/** All that the page remembers of earlier rolls: whom they were aimed at, and the latest few. */

import type { Draft, Table } from "../connection/table";
import type { RollIn, Target } from "../generated/protocol";
import { isKnownFrom } from "../kit/acquaintance";
import { StoredValue } from "../kit/stored";

const MOST_RECENT = 3;

// A recent roll's button names these, so they can be rolled again from it.
const NAMED = ["primary", "helpers", "items", "effects", "visibility"];
// These belong to one moment, and the roll is still the same roll without them.
const OF_THE_MOMENT = ["attempt", "band", "difficulty", "targets", "harmless", "aim", "unasked"];

type Aimed = Pick<Draft, "targets" | "harmless">;

interface Memory {
  /** By primary, so that looking for tracks does not become an attack. */
  aimed: Record<string, Aimed & { seq: number }>;
  recent: Draft[];
}

/** It outlasts a reload, since a phone drops a page that has been out of sight for a while. */
function storeOf({ tableId, seatId }: Table, character: string): StoredValue<Memory> {
  return new StoredValue("sessionStorage", `rolls:${tableId}:${seatId}:${character}`);
}

function memoryOf(table: Table, character: string): Memory {
  return storeOf(table, character).get() ?? { aimed: {}, recent: [] };
}

/** `draft` is what the player chose, and `roll` what was sent. */
export function remember(table: Table, draft: Draft, roll: RollIn): void {
  if (roll.request) return;
  rememberTargets(table, roll);
  const { aimed, recent } = memoryOf(table, roll.character);
  storeOf(table, roll.character).set({ aimed, recent: withLatest(recent, draft) });
}

export function rememberTargets(table: Table, roll: RollIn): void {
  const { aimed, recent } = memoryOf(table, roll.character);
  storeOf(table, roll.character).set({
    aimed: {
      ...aimed,
      [roll.primary]: { targets: roll.targets, harmless: roll.harmless, seq: table.seq },
    },
    recent,
  });
}

/** A roll with a choice that its button could not name is left out. It can be pinned instead. */
function withLatest(recent: Draft[], draft: Draft): Draft[] {
  const chosen = Object.entries(draft).filter(
    ([field, value]) => isSet(value) && !OF_THE_MOMENT.includes(field),
  );
  if (chosen.some(([field]) => !NAMED.includes(field))) return recent;
  const again: Draft = Object.fromEntries(chosen);
  const others = recent.filter((each) => `${partsOf(each)}` !== `${partsOf(again)}`);
  return [again, ...others].slice(0, MOST_RECENT);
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
  const last = memoryOf(table, character).aimed[primary ?? ""];
  const standing = known.filter(({ in_fight, down }) => in_fight && !down);
  const targets = last?.targets?.filter(
    (id) => standing.some((each) => each.character === id) && isKnownFrom(table, id, last.seq),
  );
  return targets?.length ? { targets, harmless: last?.harmless } : {};
}
