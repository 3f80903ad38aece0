import { evaluatedRoll } from "./adapter/chat";
import { scratchChecks } from "./adapter/checks";
import { foundryVersion, me, moduleVersion, stored, translate } from "./adapter/world";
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
  if (me().isGm) yield* tryDocuments();
}

/** Every check runs, so that the last can remove whatever the others have made. */
async function* tryDocuments(): AsyncGenerator<Finding> {
  for (const [name, run] of scratchChecks()) {
    const check = translate(name);
    const failed = (error: unknown = ""): Finding => [
      "bad",
      translate("checkFailed", { check, error: String(error) }),
    ];
    const passed: Finding = ["good", translate("checkPassed", { check })];
    yield await run().then((works) => (works ? passed : failed()), failed);
  }
}

/** It leaves out the server's address, since a bug report is public. */
export function reportOf(findings: Finding[]): string {
  const versions = `Rollwire ${moduleVersion()}, Foundry ${foundryVersion()}`;
  const lines = findings.map(([verdict, words]) => `${translate(verdict)}: ${words}`);
  const report = [versions, navigator.userAgent, ...lines].join("\n");
  return report.replaceAll(stored("link")?.server ?? "SERVER", "SERVER");
}
