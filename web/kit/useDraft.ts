import { useLayoutEffect, useReducer, useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import { StoredValue } from "./stored";

const kept = new WeakMap<Table, Map<string, unknown>>();

type Change<T> = T | ((old: T) => T);

export interface DraftOptions {
  /** It does not outlast a reload. */
  fleeting?: boolean;
  /** It goes with its component, as when a short dialog is cancelled. A reload still keeps it. */
  untilClosed?: boolean;
  /** It is being sent. A reload then keeps the command, so the draft must not come back too. */
  busy?: boolean;
}

/**
 * Like `useState`, but the value outlives its component: a closed dialog, a view that was left and
 * a reload. So it must be plain JSON, and never a password.
 * `name` says whose draft it is, as in `note:${character.id}`. Call the third result once it is sent.
 * With no name, it goes with its component.
 */
export function useDraft<T>(
  name: string | undefined,
  initial: T,
  { fleeting = false, untilClosed = false, busy = false }: DraftOptions = {},
): [T, (next: Change<T>) => void, () => void] {
  const table = useTable();
  const [, redraw] = useReducer((count: number, _: null) => count + 1, 0);
  const named = kept.get(table) ?? new Map<string, unknown>();
  kept.set(table, named);
  // What the GM was writing may be a secret, so "Hide secrets" has drafts of its own.
  const owner = `draft:${table.tableId}:${table.seatId}:${table.discreet}`;
  const storedAs = `${owner}:${name}`;
  // An open form keeps what was typed even if its name changes, as when it follows the table.
  const key = untilClosed ? owner : storedAs;
  const [own] = useState(() => new Map<string, unknown>(name ? [] : [[key, initial]]));
  const drafts = name === undefined || untilClosed ? own : named;
  const stored = name && !fleeting ? new StoredValue<T>("sessionStorage", storedAs) : undefined;
  const found = drafts.has(key) ? undefined : stored?.get();
  if (found !== undefined) drafts.set(key, found);
  const read = () => (drafts.has(key) ? (drafts.get(key) as T) : initial);
  const store = () => stored?.set(busy ? undefined : (drafts.get(key) as T | undefined));
  useLayoutEffect(() => {
    store();
    return () => {
      if (untilClosed) stored?.set(undefined);
    };
  }, [storedAs, busy, drafts.get(key)]);
  function change(next: Change<T>) {
    drafts.set(key, next instanceof Function ? next(read()) : next);
    // An answer can come after its form has closed, when no effect runs.
    if (!untilClosed) store();
    redraw(null);
  }
  function discard() {
    drafts.delete(key);
    store();
    redraw(null);
  }
  return [read(), change, discard];
}
