/**
 * Checks that a server can be used. Browsers hide why a request failed, so the cause is inferred.
 */

import { call, type HttpResult } from "../../web/connection/http";
import { isLoopback } from "../../web/connection/joining";
import { PROTOCOL, refused } from "../../web/connection/wire";
import { type TranslationKey, translate } from "./adapter/world";
import { isPrivate } from "./addresses";

export async function checkServer(server: string): Promise<HttpResult<{ version: string }>> {
  const about = await call<{ version: string; protocol: number }>(server, "api/about");
  if (!about.ok) return refused("unreachable", translate(whyUnreachable(server), { server }));
  const { protocol } = about.value;
  if (protocol === PROTOCOL) return about;
  return refused("mismatched", translate(protocol > PROTOCOL ? "moduleTooOld" : "moduleTooNew"));
}

/** What limits who can reach the server, if anything in its address does. */
export function reachWarning(server: string): string | undefined {
  if (isLoopback(server)) return translate("onlyThisComputer", { server });
  return isPrivate(server) ? translate("onlyThisNetwork", { server }) : undefined;
}

function whyUnreachable(server: string): TranslationKey {
  if (isLoopback(server) && !isLoopback(location.href)) return "othersLocalhost";
  if (location.protocol === "https:" && server.startsWith("http:")) return "mixedContent";
  return isPrivate(server) && !isLoopback(server) ? "othersNetwork" : "unreachable";
}
