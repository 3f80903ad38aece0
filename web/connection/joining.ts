/** Getting a seat: reading a link, using the invite, and being let back in. */

import { call } from "./http";
import { pause } from "./pause";

const LINK_KINDS = ["host", "gm", "seat", "invite", "watch", "overlay"] as const;

export type LinkKind = (typeof LINK_KINDS)[number];

export interface Invitation {
  table: string;
  name: string;
  seats: { seat: string; name: string; has_password?: boolean }[];
}

/** A request to have a seat back. The token works once the GM has checked the code and agreed. */
export interface ReturnRequest {
  token: string;
  code: string;
}

const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;
const POLL_INTERVAL_MS = 700;

export function isLoopback(address: string): boolean {
  return LOOPBACK.test(new URL(address).hostname);
}

export function readLink(link: string): { door: LinkKind; token: string } | undefined {
  const fragment = new URLSearchParams(link.trim().split("#")[1]);
  const door = LINK_KINDS.find((each) => fragment.get(each));
  return door && { door, token: fragment.get(door) ?? "" };
}

export function readInvite(server: string, invite: string) {
  return call<Invitation>(server, "api/invite", { token: invite });
}

export function takeSeat(
  server: string,
  invite: string,
  name: string | undefined,
  password?: string,
) {
  const request = { token: invite, body: { name, password } };
  return call<{ seat: string; token: string }>(server, "api/seats", request);
}

export function askToReturn(server: string, invite: string, seat: string) {
  return call<ReturnRequest & { id: string }>(server, "api/returns", {
    token: invite,
    body: { seat },
  });
}

export function returnWithPassword(server: string, invite: string, seat: string, password = "") {
  const request = { token: invite, body: { seat, password } };
  return call<{ token: string }>(server, "api/returns", request);
}

/** Resolves with the GM's answer, or with undefined once `isWanted` says to stop asking. */
export async function isLetIn(server: string, { token }: ReturnRequest, isWanted: () => boolean) {
  for (;;) {
    await pause(POLL_INTERVAL_MS);
    const answer = await call(server, "api/me", { token });
    if (!isWanted()) return undefined;
    if (answer.ok || answer.error.code === "unauthorized") return answer.ok;
  }
}
