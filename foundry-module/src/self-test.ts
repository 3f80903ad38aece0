import { evaluatedRoll } from "./adapter/chat";
import { moduleVersion, stored, translate } from "./adapter/world";
import { client, shareInvite } from "./client";
import { checkServer, reachWarning } from "./diagnosis";

export type Finding = [verdict: "good" | "warn" | "bad", words: string];

/** Checks each step between this tab and the table, and stops at the first that fails. */
export async function* selfTest(): AsyncGenerator<Finding> {
  const server = stored("link")?.server;
  if (!server) return yield ["bad", client.status.words];
  const about = await checkServer(server);
  if (!about.ok) return yield ["bad", about.error.message];
  yield ["good", translate("reached", { server })];
  const limit = reachWarning(server);
  if (limit) yield ["warn", limit];
  const versions = { module: moduleVersion(), server: about.value.version };
  if (versions.module !== versions.server) yield ["warn", translate("versionsDiffer", versions)];

  const { table, status } = client;
  if (table?.socket.active && table.status !== "online")
    return yield ["bad", translate("noSocket")];
  if (table?.status !== "online") return yield ["bad", status.words];
  yield ["good", translate("seatedAs", { name: table.seat?.name ?? "" })];

  if (table.isGm) await shareInvite(server, table.address.token);
  const isAccepted = evaluatedRoll([{ sides: 10, face: 7, counts: 1 }])?.total === 7;
  yield isAccepted ? ["good", translate("diceWork")] : ["warn", translate("diceFail")];
}
