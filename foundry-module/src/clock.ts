/** The game clock following Foundry's world time. */

import type { Table } from "../../web/connection/table";
import type { ClockProgress } from "./adapter/storage";
import { store, stored, worldTime } from "./adapter/world";
import { client } from "./client";

export const isFollowing = () => typeof stored("clockOffset") === "number";

/**
 * A world's time may be years from zero, and the game clock cannot go back. So what is kept is the
 * difference between the two, from the moment when following began.
 */
export async function setFollowing(follows: boolean): Promise<void> {
  const now = client.table?.one("clock").now ?? 0;
  const offset = follows ? now - worldTime() : null;
  await store("clockProgress", { reached: now, seq: client.table?.seq ?? 0, undone: 0 });
  await store("clockOffset", offset);
  // Foundry's time may have moved while those were being stored.
  followWorldTime();
}

let following = Promise.resolve();

/** One step at a time, since each reads what the last one stored. */
export function followWorldTime(): void {
  following = following.then(catchUp, catchUp);
}

/** An undo is noted at once, before any more time passes to hide it. */
export function followUndoneTime(table: Table): void {
  table.arrived.on((entries) => {
    if (entries.some(({ undoes, changes }) => undoes && changes?.clock !== undefined)) {
      followWorldTime();
    }
  });
}

/** It sends the time itself and not a step, so it is harmless if several GMs' tabs all do. */
async function catchUp(): Promise<void> {
  const { table } = client;
  const offset = stored("clockOffset");
  if (!table?.isGm || table.isBlank || typeof offset !== "number") return;
  const foundrys = worldTime() + offset;
  const was = stored("clockProgress") ?? { reached: 0, seq: 0, undone: 0 };
  const progress = withUndoneTime(was, table, foundrys);
  if (progress.undone !== was.undone || progress.reached !== was.reached) {
    await store("clockProgress", progress);
  }
  const seconds = foundrys - progress.undone;
  if (seconds <= table.one("clock").now) return;
  const answer = await table.send({ type: "clock.set", seconds });
  if (!answer.ok) return;
  await store("clockProgress", { ...progress, reached: seconds, seq: answer.entry.seq });
}

/** Only an undo leaves the clock short of what it reached, even one made while Foundry was shut. */
function withUndoneTime(was: ClockProgress, table: Table, foundrys: number): ClockProgress {
  // Another GM's tab may have stored a step whose entry has yet to arrive here.
  const reached = table.seq < was.seq ? was.reached : Math.min(was.reached, table.one("clock").now);
  const undone = was.undone + was.reached - reached;
  // Time that is also rewound in Foundry is not left out a second time.
  return { ...was, reached, undone: Math.max(0, Math.min(undone, foundrys - reached)) };
}
