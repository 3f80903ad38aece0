/** Players and spectators are on the party's side, so a foe's hit is not drawn as good news. */

import type { Table } from "../connection/table";
import type { Action, Tone } from "../generated/protocol";

const OPPOSITE: Partial<Record<Tone, Tone>> = { good: "bad", warn: "bad", bad: "good" };

export function isHero(table: Table, character: string | undefined): boolean {
  return Boolean(table.records.find("character", character)?.owner);
}

/** `tone` is how it went for whoever acted. The GM, who has the foe's sheet, gets it unchanged. */
export function toneForParty(table: Table, action: Action, tone = action.tone): Tone {
  const isFoe = !table.records.find("character", action.character);
  const strikesAtParty = isFoe && action.against?.some(({ target }) => isHero(table, target));
  return (strikesAtParty && OPPOSITE[tone]) || tone;
}
