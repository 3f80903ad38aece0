import { call } from "../../web/connection/http";
import { isLoopback } from "../../web/features/audience/links";
import { evaluatedRoll } from "./adapter/chat";
import { moduleVersion, say, stored } from "./adapter/world";
import { seating, shareInvite, tokenFor, whyUnusable } from "./seating";

export type Finding = [verdict: "good" | "warn" | "bad", words: string];

/** Follows the road from this tab to the table, and stops at the first thing that blocks it. */
export async function* selfTest(): AsyncGenerator<Finding> {
  const link = stored("link");
  if (!link) return yield ["bad", seating.standing.words];
  const { server } = link;
  const problem = await whyUnusable(server);
  if (problem) return yield ["bad", problem];
  yield ["good", say("reached", { server })];
  if (isLoopback(server)) yield ["warn", say("onlyThisComputer", { server })];

  const about = await call<{ version: string }>(server, "api/about");
  if (about.ok && about.value.version !== moduleVersion()) {
    yield ["warn", say("versionsDiffer", { module: moduleVersion(), server: about.value.version })];
  }

  const token = tokenFor(link);
  if (!token) return yield ["bad", seating.standing.words];
  const seat = await call(server, "api/me", { token });
  if (!seat.ok) {
    return yield ["bad", seat.error.code === "unauthorized" ? say("revoked") : seat.error.message];
  }
  if (seating.standing.state !== "online") return yield ["bad", say("noSocket")];
  yield ["good", say("seatedAs", { name: seating.table?.seat?.name ?? "" })];

  if (seating.table?.isGm) await shareInvite(server, token);
  yield checkDice();
}

function checkDice(): Finding {
  try {
    if (evaluatedRoll({ sides: [10], faces: [7] }).total === 7) return ["good", say("diceWork")];
  } catch (error) {
    console.warn(error);
  }
  return ["warn", say("diceFail")];
}
