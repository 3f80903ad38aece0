import { useReducer, useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import { StoredValue } from "./stored";

const kept = new WeakMap<Table, Map<string, unknown>>();

type Change<T> = T | ((old: T) => T);

/**
 * Like `useState`, but the value outlives its component: a closed dialog, a view that was left and,
 * unless it is `fleeting`, a reload. So it must be plain JSON, and never a password.
 * `name` says whose draft it is, as in `note:${character.id}`. Call the third result once it is sent.
 * With no name, it goes with its component.
 */
export function useDraft<T>(
  name: string | undefined,
  initial: T,
  { fleeting = false } = {},
): [T, (next: Change<T>) => void, () => void] {
  const table = useTable();
  const [, redraw] = useReducer((count: number, _: null) => count + 1, 0);
  const named = kept.get(table) ?? new Map<string, unknown>();
  kept.set(table, named);
  // What the GM was writing may be a secret, so "Hide secrets" has drafts of its own.
  const key = `draft:${table.tableId}:${table.seatId}:${table.discreet}:${name}`;
  const [own] = useState(() => new Map<string, unknown>([[key, initial]]));
  const drafts = name === undefined ? own : named;
  const stored = name && !fleeting ? new StoredValue<T>("sessionStorage", key) : undefined;
  const found = drafts.has(key) ? undefined : stored?.get();
  if (found !== undefined) drafts.set(key, found);
  const read = () => (drafts.has(key) ? (drafts.get(key) as T) : initial);
  function change(next: Change<T>) {
    drafts.set(key, next instanceof Function ? next(read()) : next);
    stored?.set(read());
    redraw(null);
  }
  function discard() {
    drafts.delete(key);
    stored?.set(undefined);
    redraw(null);
  }
  return [read(), change, discard];
}
