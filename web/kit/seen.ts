/** "Seen" is claimed only for what has really been in front of the player. */

import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import type { Modifier } from "../generated/protocol";

const GLANCE_MS = 250;
const TO_READ_MS = 500;

/** For each table, the modifiers that have been on screen: ids, and the entry of that version. */
const seen = new WeakMap<Table, Map<string, number>>();

export function hasSeen(table: Table, { id, pushed }: Modifier): boolean {
  return seen.get(table)?.get(id) === pushed;
}

/** Tells the GM once the element, which shows the modifier, has been on the player's screen. */
export function useSeen(element: RefObject<Element | null>, modifier: Modifier | undefined): void {
  const table = useTable();
  const isWanted = modifier && table.seat && !table.isGm && !hasSeen(table, modifier);
  useOnScreen(
    element,
    TO_READ_MS,
    isWanted ? `${modifier.id} ${modifier.pushed}` : undefined,
    () => {
      if (!modifier) return;
      seen.set(table, (seen.get(table) ?? new Map()).set(modifier.id, modifier.pushed));
      reportSeen(table);
    },
  );
}

/** The server keeps one entry number for a seat, so this stops short of the oldest unseen one. */
function reportSeen(table: Table): void {
  const unseen = table.ownCharacters
    .flatMap(({ id }) => table.records.all("modifier", id))
    .filter((modifier) => !hasSeen(table, modifier));
  table.markSeen(Math.min(table.seq, ...unseen.map(({ pushed }) => pushed - 1)));
}

/** Calls `then` once the element has been on screen for so long at a stretch. Idle with no `key`. */
export function useOnScreen(
  element: RefObject<Element | null>,
  milliseconds: number,
  key: string | undefined,
  then: () => void,
): void {
  const latest = useRef(then);
  latest.current = then;
  useEffect(() => {
    if (!key) return;
    let shownFor = 0;
    // It polls because no event says that a dialog or another window has stopped covering it.
    const timer = setInterval(() => {
      shownFor = element.current && isOnScreen(element.current) ? shownFor + GLANCE_MS : 0;
      if (shownFor < milliseconds) return;
      clearInterval(timer);
      latest.current();
    }, GLANCE_MS);
    return () => clearInterval(timer);
  }, [key]);
}

/** Its tab is showing, its middle is scrolled into view, and nothing lies over that. */
function isOnScreen(element: Element): boolean {
  if (element.ownerDocument.hidden || !element.isConnected) return false;
  const { x, y, width, height } = element.getBoundingClientRect();
  const root = element.getRootNode() as Document | ShadowRoot;
  return element.contains(root.elementFromPoint(x + width / 2, y + height / 2));
}
