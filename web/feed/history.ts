/** The log beyond what the connection keeps, over HTTP. */

import type { Answered } from "../connection/http";
import type { Table } from "../connection/table";
import type { Entry } from "../connection/wire";

export const LONGEST_PAGE = 1000;
const PAUSE_WHEN_LIMITED = 500;

/** Calls a route with no more sight than the screen has: a shared screen reads as a spectator. */
export async function callAsShown<T>(table: Table, path: string): Promise<Answered<T>> {
  if (!table.discreet) return table.call(path);
  const links = await table.call<{ spectator_token: string }>("api/links");
  return links.ok ? table.call(path, { token: links.value.spectator_token }) : links;
}

/** Oldest first, and empty once there are no more in that direction. */
export async function fetchEntries(
  table: Table,
  side: "before" | "after",
  seq: number,
  limit: number,
): Promise<Answered<Entry[]>> {
  const path = `api/entries?${side}=${seq}&limit=${limit}`;
  const page = await callAsShown<{ entries: Entry[] }>(table, path);
  if (page.ok) return { ok: true, value: page.value.entries };
  if (page.error.code !== "rate_limited") return page;
  await new Promise((resolve) => setTimeout(resolve, PAUSE_WHEN_LIMITED));
  return fetchEntries(table, side, seq, limit);
}

/** Oldest first. */
export async function wholeLog(table: Table): Promise<Answered<Entry[]>> {
  const log: Entry[] = [];
  while (true) {
    const page = await fetchEntries(table, "after", log.at(-1)?.seq ?? 0, LONGEST_PAGE);
    if (!page.ok) return page;
    if (!page.value.length) return { ok: true, value: log };
    log.push(...page.value);
  }
}

export function undoneBy(table: Table, seq: number): string | undefined {
  return table.records.find("footnote", `footnote-${seq}`)?.undone_by;
}
