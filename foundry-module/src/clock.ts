/** The game clock following Foundry's world time. */

import { store, stored, worldTime } from "./adapter/world";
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

/** It sends the time itself and not a step, so it is harmless if several GMs' tabs all do. */
export function followWorldTime(): void {
  const { table } = client;
  const offset = stored("clockOffset");
  if (!table?.isGm || typeof offset !== "number") return;
  const seconds = worldTime() + offset;
  if (seconds > table.one("clock").now) void table.send({ type: "clock.set", seconds });
}
