import { useReducer, useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Table } from "../connection/table";

const kept = new WeakMap<Table, Map<string, unknown>>();

type Change<T> = T | ((old: T) => T);

/**
 * Like `useState`, but the value outlives its component: a closed dialog, or a view that was left.
 * `name` says whose draft it is, as in `note:${character.id}`. Call the third result once it is sent.
 * With no name, it goes with its component.
 */
export function useDraft<T>(
  name: string | undefined,
  initial: T,
): [T, (next: Change<T>) => void, () => void] {
  const table = useTable();
  const [, redraw] = useReducer((count: number, _: null) => count + 1, 0);
  const named = kept.get(table) ?? new Map<string, unknown>();
  kept.set(table, named);
  // What the GM was writing may be a secret, so "Hide secrets" has drafts of its own.
  const key = `${table.discreet}:${name}`;
  const [own] = useState(() => new Map<string, unknown>([[key, initial]]));
  const drafts = name === undefined ? own : named;
  const read = () => (drafts.has(key) ? (drafts.get(key) as T) : initial);
  function change(next: Change<T>) {
    drafts.set(key, next instanceof Function ? next(read()) : next);
    redraw(null);
  }
  function discard() {
    drafts.delete(key);
    redraw(null);
  }
  return [read(), change, discard];
}
