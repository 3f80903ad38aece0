/** A foe that was renamed out of the players' sight comes back as someone new, with the same id. */

import type { Table } from "../connection/table";
import type { Action, Card } from "../generated/protocol";

/** It has no record, and so the plain face of a foe. */
const STRANGER = "stranger";

/** Whether this seat knows it for the one that it saw in that entry. */
export function isKnownFrom(table: Table, character: string, seq: number): boolean {
  const hasItsSheet = Boolean(table.records.find("character", character));
  return hasItsSheet || table.one("shown_look", character).since <= seq;
}

/** The id whose face goes beside what this character did in that entry. */
export function faceIn(table: Table, character: string, seq: number): string {
  return isKnownFrom(table, character, seq) ? character : STRANGER;
}

/** The card's action, which does not wear a face that its roller took on later. */
export function actionOn(table: Table, card: Card | undefined): Action | undefined {
  if (!card?.action?.character) return card?.action;
  const character = faceIn(table, card.action.character, card.first ?? card.seq);
  return character === card.action.character ? card.action : { ...card.action, character };
}
