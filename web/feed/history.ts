/** The log beyond what the connection keeps, over HTTP. */

import type { HttpResult } from "../connection/http";
import { pause } from "../connection/pause";
import type { Table } from "../connection/table";
import type { Entry } from "../connection/wire";

export const LONGEST_PAGE = 1000;
const RETRY_DELAY_MS = 500;

/**
 * Calls a route with this seat's token or, while secrets are hidden, with the spectators' token.
 */
export async function callAsViewer<T>(table: Table, path: string): Promise<HttpResult<T>> {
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
): Promise<HttpResult<Entry[]>> {
  const path = `api/entries?${side}=${seq}&limit=${limit}`;
  // Taken first, so that a page asked for before "Hide secrets" leaves no card behind after it.
  const { cards } = table;
  const page = await callAsViewer<{ entries: Entry[] }>(table, path);
  if (page.ok) {
    cards.take(page.value.entries);
    return { ok: true, value: page.value.entries };
  }
  if (page.error.code !== "rate_limited") return page;
  await pause(RETRY_DELAY_MS);
  return fetchEntries(table, side, seq, limit);
}

/** Oldest first. */
export async function wholeLog(table: Table): Promise<HttpResult<Entry[]>> {
  const log: Entry[] = [];
  while (true) {
    const page = await fetchEntries(table, "after", log.at(-1)?.seq ?? 0, LONGEST_PAGE);
    if (!page.ok) return page;
    if (!page.value.length) return { ok: true, value: log };
    log.push(...page.value);
  }
}

export function undoneBy(table: Table, entry: Entry): string | undefined {
  return table.cards.of(entry)?.undone_by;
}
