import { isLoopback } from "../../web/connection/joining";
import { evaluatedRoll } from "./adapter/chat";
import { moduleVersion, say, stored } from "./adapter/world";
import { reach } from "./diagnosis";
import { seating, shareInvite } from "./seating";

export type Finding = [verdict: "good" | "warn" | "bad", words: string];

/** Follows the road from this tab to the table, and stops at the first thing that blocks it. */
export async function* selfTest(): AsyncGenerator<Finding> {
  const server = stored("link")?.server;
  if (!server) return yield ["bad", seating.standing.words];
  const about = await reach(server);
  if (!about.ok) return yield ["bad", about.error.message];
  yield ["good", say("reached", { server })];
  if (isLoopback(server)) yield ["warn", say("onlyThisComputer", { server })];
  const versions = { module: moduleVersion(), server: about.value.version };
  if (versions.module !== versions.server) yield ["warn", say("versionsDiffer", versions)];

  const { table, standing } = seating;
  if (table?.socket.active && table.status !== "online") return yield ["bad", say("noSocket")];
  if (table?.status !== "online") return yield ["bad", standing.words];
  yield ["good", say("seatedAs", { name: table.seat?.name ?? "" })];

  if (table.isGm) await shareInvite(server, table.address.token);
  const isAccepted = evaluatedRoll({ sides: [10], faces: [7] })?.total === 7;
  yield isAccepted ? ["good", say("diceWork")] : ["warn", say("diceFail")];
}
