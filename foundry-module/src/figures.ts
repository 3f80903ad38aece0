/** What this tab knows of the character behind a token. */

import { pause } from "../../web/connection/pause";
import type { Table } from "../../web/connection/table";
import type { Board } from "../../web/generated/protocol";
import type { NamedToken } from "./adapter/scenes";
import { client } from "./client";
import { askServer } from "./events";

/** Held by the tab that writes it. With secrets hidden, only this lists the unseen characters. */
export const latest: { board?: Board } = {};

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

/**
 * The tokens of unseen characters that go by another name. Showing such a character, or rolling for
 * it in public, would give its name away. With no answer, each of them counts as one.
 */
export async function inDisguise<Token extends NamedToken>(table: Table, all: Token[]) {
  const unseen = all.filter(({ character }) => !isInSight(character));
  const tokens = unseen.map(({ character, name }) => ({ character, name }));
  while (tokens.length && client.table === table) {
    const { disguised, wait } = await askServer<{ disguised: string[] }>(
      table,
      "foundry_disguises",
      { tokens },
    );
    if (disguised) return unseen.filter(({ character }) => disguised.includes(character));
    if (!wait) break;
    await pause(wait * 1000);
  }
  return unseen;
}
