/** Why a browser cannot reach the server. Browsers give a script no reason, so it is worked out. */

import { isLoopback } from "../../web/features/audience/links";
import { say } from "./adapter/world";

export function whyUnreachable(server: string): string {
  if (isLoopback(server) && !isLoopback(location.href)) return say("othersLocalhost", { server });
  if (location.protocol === "https:" && server.startsWith("http:")) {
    return say("mixedContent", { server });
  }
  return say("unreachable", { server });
}
