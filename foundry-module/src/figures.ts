/** What this tab knows of the character behind a token. */

import { Signal } from "../../web/connection/signal";
import type { Board } from "../../web/generated/protocol";
import { client } from "./client";

/** Held by the tab that writes it. With secrets hidden, only this lists the unseen characters. */
export const latest: { board?: Board; changed: Signal } = { changed: new Signal() };

export const isInParty = (character: string) =>
  Boolean(client.table?.records.find("character", character)?.owner);

/** A shown character has a sighting or, in a fight, a name in the order. */
export function isInSight(character: string): boolean {
  const records = client.table?.records;
  const isSighted = Boolean(records?.all("sighting", character).length);
  const isInTheOrder = Boolean(records?.all("fighter", character).some((each) => each.shown_as));
  return isInParty(character) || isSighted || isInTheOrder;
}

/** A token outlasts a character that was removed, cleared away or undone. */
export function isGone(character: string): boolean {
  const { table } = client;
  if (!table?.isGm) return false;
  if (!table.discreet) return !table.records.find("character", character);
  return latest.board?.pieces.every((each) => each.character !== character) ?? false;
}
