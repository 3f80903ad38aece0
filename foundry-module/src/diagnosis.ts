/** Why this browser cannot use a server. Browsers give a script no reason, so it is worked out. */

import { type Answered, call } from "../../web/connection/http";
import { isLoopback } from "../../web/connection/joining";
import { PROTOCOL, refused } from "../../web/connection/wire";
import { say, type Word } from "./adapter/world";

export async function reach(server: string): Promise<Answered<{ version: string }>> {
  const about = await call<{ version: string; protocol: number }>(server, "api/about");
  if (!about.ok) return refused("unreachable", say(whyUnreachable(server), { server }));
  const { protocol } = about.value;
  if (protocol === PROTOCOL) return about;
  return refused("mismatched", say(protocol > PROTOCOL ? "moduleTooOld" : "moduleTooNew"));
}

function whyUnreachable(server: string): Word {
  if (isLoopback(server) && !isLoopback(location.href)) return "othersLocalhost";
  if (location.protocol === "https:" && server.startsWith("http:")) return "mixedContent";
  return "unreachable";
}
