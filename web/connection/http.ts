import { type Refused, refused } from "./wire";

export interface Request {
  token?: string;
  method?: string;
  body?: unknown;
}

export type Answered<T> = { ok: true; value: T } | Refused;

/** `server` is the address of the page, with any path prefix and a closing slash. */
export async function call<T>(
  server: string,
  path: string,
  { token, body, method = body === undefined ? "GET" : "POST" }: Request = {},
): Promise<Answered<T>> {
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
    return response.ok ? { ok: true, value } : { ok: false, error: value.error };
  } catch {
    return refused("unreachable", "The Rollwire server cannot be reached.");
  }
}
