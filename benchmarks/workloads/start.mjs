// How long the commands take to get going.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { median, ms, printTable, repeated, target } from "../figures.mjs";
import { newFolder, ROLLWIRE, runPinned, withServer } from "../processes.mjs";

export async function start() {
  const rows = [];
  for (const kind of ["Redis", "SQLite"]) {
    const time = median(await repeated(3, () => withServer(kind, (server) => server.readyMs)));
    rows.push([`\`rollwire serve\` is ready, on ${kind}`, ms(time), target("1 s", time <= 1000)]);
  }
  const file = join(newFolder(), "ability.json");
  writeFileSync(file, JSON.stringify({ level: 3, options: [{ option: "unconscious" }] }));
  const time = median(await repeated(5, async () => (await runPinned(ROLLWIRE, "price", file)).ms));
  rows.push(["`rollwire price` answers", ms(time), target("0.5 s", time <= 500)]);
  printTable("Starting", ["Median", "Rollwire", "Target"], rows);
}
