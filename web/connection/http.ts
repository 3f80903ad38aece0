import { inPlainWords } from "./refusals";
import { type Refused, refused } from "./wire";

export interface RequestOptions {
  token?: string;
  method?: string;
  body?: unknown;
}

export type HttpResult<T> = { ok: true; value: T } | Refused;

/**
 * Calls an HTTP route. `server` is the page's address, with any path prefix and a trailing slash.
 */
export async function call<T>(
  server: string,
  path: string,
  { token, body, method = body === undefined ? "GET" : "POST" }: RequestOptions = {},
): Promise<HttpResult<T>> {
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body !== undefined) headers.set("Content-Type", "application/json");
  try {
    const response = await fetch(new URL(path, server), {
      method,
      headers,
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    const value = await response.json();
    return response.ok ? { ok: true, value } : { ok: false, error: inPlainWords(value.error) };
  } catch {
    return refused("unreachable", "The Rollwire server cannot be reached.");
  }
}
