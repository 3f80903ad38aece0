/** The game clock following Foundry's world time. */

import type { Table } from "../../web/connection/table";
import { notify, WARNING } from "./adapter/interface";
import { store, stored, translate, worldTime } from "./adapter/world";
import { client } from "./client";

export const isFollowing = () => typeof stored("clockOffset") === "number";

/**
 * Stores the gap between the two clocks, so that a world in the year 1000 does not advance the
 * game clock by a thousand years.
 */
export async function setFollowing(follows: boolean): Promise<void> {
  const now = client.table?.one("clock").now ?? 0;
  await store("clockOffset", follows ? now - worldTime() : null);
}

/** What the game clock should read, if it follows Foundry's time and is short of that. */
function timeToReach(table: Table): number | undefined {
  const offset = stored("clockOffset");
  if (!table.isGm || typeof offset !== "number") return;
  const seconds = worldTime() + offset;
  return seconds > table.one("clock").now ? seconds : undefined;
}

/** It sends the time itself and not a step, so it is harmless if several GMs' tabs all do. */
export function followWorldTime(): void {
  const { table } = client;
  const seconds = table && timeToReach(table);
  if (seconds) void table.send({ type: "clock.set", seconds });
}

/** An undo leaves Foundry's time where it is, so the next tick or reload would pass it again. */
export function warnOfUndoneTime(table: Table): void {
  table.arrived.on((entries) => {
    const isUndone = entries.some(({ type, changes }) => type === "entry.undo" && changes?.clock);
    if (isUndone && timeToReach(table)) notify(translate("timeUndone"), WARNING);
  });
}
