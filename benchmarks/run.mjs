// node benchmarks/run.mjs [--brief] [--only PATTERN] [WORKLOAD...] prints Markdown for docs/performance.md.
import { execFileSync } from "node:child_process";
import { availableParallelism, machine, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { whole } from "./figures.mjs";
import { pinGenerator, ROOT } from "./processes.mjs";
import { busy, crowd, table, tables } from "./workloads/beside-node.mjs";
import { commands } from "./workloads/commands.mjs";
import { connections } from "./workloads/connections.mjs";
import { fairness } from "./workloads/fairness.mjs";
import { history, size } from "./workloads/growth.mjs";
import { heavy } from "./workloads/heavy.mjs";
import { page } from "./workloads/page.mjs";
import { routes } from "./workloads/routes.mjs";
import { start } from "./workloads/start.mjs";

const WORKLOADS = {
  table,
  crowd,
  tables,
  busy,
  fairness,
  connections,
  history,
  size,
  heavy,
  commands,
  routes,
  start,
  page,
};

const options = { brief: { type: "boolean" }, only: { type: "string" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const names = positionals.length ? positionals : Object.keys(WORKLOADS);
if (!names.every((name) => name in WORKLOADS)) {
  console.error(`The workloads are ${Object.keys(WORKLOADS).join(", ")}.`);
  process.exit(1);
}

const said = (program, ...flags) => execFileSync(program, flags, { encoding: "utf8" }).trim();
const facts = [
  `${availableParallelism()} cores (${said("lscpu").match(/Model name:\s*(.*)/)?.[1]}, ${machine()})`,
  `${whole(totalmem() / 2 ** 30)} GiB`,
  said(`${ROOT}.venv/bin/python`, "--version"),
  `Node ${process.versions.node}`,
  `Redis ${said("redis-server", "--version").match(/v=(\S+)/)[1]}`,
];
console.log(`Measured on ${facts.join(", ")}.\n`);

pinGenerator();
for (const name of names) {
  const started = performance.now();
  try {
    await WORKLOADS[name](values);
  } catch (error) {
    console.error(`${name} failed:`, error);
    process.exitCode = 1;
  }
  console.error(`(${name} took ${whole((performance.now() - started) / 1000)} s)\n`);
}
process.exit();
