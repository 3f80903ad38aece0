/** The game clock following Foundry's world time. */

import { store, stored, worldTime } from "./adapter/world";
import { seating } from "./seating";

export const isFollowing = () => typeof stored("clockOffset") === "number";

/** The clocks are lined up first, or a calendar's thousand years would pass at once. */
export async function setFollowing(follows: boolean): Promise<void> {
  const now = seating.table?.one("clock").now ?? 0;
  await store("clockOffset", follows ? now - worldTime() : null);
}

/** The time is absolute, so every GM's tab may send it. */
export function followWorldTime(): void {
  const { table } = seating;
  const offset = stored("clockOffset");
  if (!table?.isGm || typeof offset !== "number") return;
  const seconds = worldTime() + offset;
  if (seconds > table.one("clock").now) void table.send({ type: "clock.set", seconds });
}
