// Every command, preview and question, by socket and by HTTP.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { median, ms, printTable, repeated, target } from "../figures.mjs";
import { HOST_KEY, newFolder, PYTHON, ROOT, withServer } from "../processes.mjs";
import { accepted, Client, Room } from "../socket.mjs";
import { call, post } from "../tables.mjs";

export async function commands({ only = "" }) {
  const scripts = Object.entries(recordScripts()).filter(([type]) => type.match(only));
  const untimed = [];
  const results = new Map();
  const note = (way, type, time) => results.set(way, [...(results.get(way) ?? []), { type, time }]);
  await withServer("Redis", async (server) => {
    for (const [type, script] of scripts) {
      if (!script) untimed.push(type);
      else for (const [way, time] of await timeScript(server, script)) note(way, type, time);
    }
  });
  const rows = [...results].map(([way, times]) => summary(`Redis: ${way}`, times, 10));
  const crowded = scripts.flatMap(([type, each]) => (each ? { type, time: each.crowded } : []));
  rows.push(summary("The rules alone, with 200 more characters", crowded, 100));
  const missing = untimed.length && `Not timed, since no test sends them: ${code(untimed)}.`;
  printTable("Every command", ["Way", "Types", "Median", "Slowest", "Target"], rows, missing);
}

const code = (types) => types.map((type) => `\`${type}\``).join(", ");

function summary(way, times, most) {
  const slowest = times.reduce((a, b) => (b.time > a.time ? b : a));
  return [
    way,
    times.length,
    ms(median(times.map(({ time }) => time))),
    `${ms(slowest.time)}, ${code([slowest.type])}`,
    target(`under ${most} ms`, slowest.time < most),
  ];
}

function recordScripts() {
  const file = join(newFolder(), "scripts.json");
  // Generated games are slow to play, and never the simplest way to a command.
  const quick = ["-k", "not (random or test_any_ or how_much)"];
  const pytest = ["-m", "pytest", "tests/rules", ...quick, "-p", "benchmarks.record_commands"];
  execFileSync(PYTHON, [...pytest, `--record-to=${file}`], { cwd: ROOT, stdio: "ignore" });
  return JSON.parse(readFileSync(file, "utf8"));
}

async function timeScript(server, script) {
  const times = [];
  let table;
  const once = async (route, preview) => {
    table ??= await bringIn(server, script);
    const started = performance.now();
    const answer = accepted(await table[route]({ ...script.command, preview }));
    const time = performance.now() - started;
    if (!preview && !(await table.undo(answer.seq)).ok) table = void table.close();
    return time;
  };
  for (const preview of script.question ? [true] : [true, false]) {
    for (const route of ["socket", "HTTP"]) {
      const way = `${preview ? "previews and questions" : "commands"} by ${route}`;
      times.push([way, median(await repeated(3, () => once(route, preview)))]);
    }
  }
  table?.close();
  return times;
}

let imported = 0;

/** Imports the table at which a test sent the command, and takes the seat that sent it. */
async function bringIn(server, { table, seat }) {
  const file = table.replace('"benchmark"', `"table${imported++}"`);
  const links = await call(server, "/api/import", HOST_KEY, file);
  if (links.error) accepted(links);
  const { token } =
    seat === "spectator"
      ? { token: links.spectator_token }
      : await call(server, "/api/devices", links.gm_token, { seat });
  const client = await Client.join(server.port, new Room(), { token });
  return {
    socket: (command) => client.send(command),
    HTTP: (command) => post(server, token, command),
    undo: (seq) => post(server, links.gm_token, { type: "entry.undo", seq }),
    close: () => client.close(),
  };
}
