/** Only a die that has just been thrown tumbles. One from history lies still. */

import { useEffect, useState } from "preact/hooks";
import type { Table } from "../connection/table";
import type { Action } from "../generated/protocol";

const LANDING_MS = 1500;

const arrivedAt = new WeakMap<Action, number>();

/** Calls back as dice are thrown, and returns the function that stops listening. */
export function onThrow(table: Table, listener?: (action: Action) => void): () => void {
  return table.arrived.on((entries) => {
    // An amendment tells of a roll again, and several at once are a reconnection catching up.
    const thrown = entries.findLast(({ card }) => card?.action?.dice && !card.first)?.card?.action;
    if (!thrown) return;
    arrivedAt.set(thrown, performance.now());
    listener?.(thrown);
  });
}

export function useIsLanding(action: Action): boolean {
  const left = (arrivedAt.get(action) ?? -Infinity) + LANDING_MS - performance.now();
  const [, setLanded] = useState<Action>();
  useEffect(() => {
    if (left <= 0) return;
    const timer = setTimeout(() => setLanded(action), left + 1);
    return () => clearTimeout(timer);
  }, [action]);
  return left > 0;
}
