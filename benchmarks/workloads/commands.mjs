// Every command, preview and question, by socket and by HTTP.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { median, ms, printTable, repeated, target } from "../figures.mjs";
import { HOST_KEY, newFolder, ROOT, withServer } from "../processes.mjs";
import { accepted, Client, Room } from "../socket.mjs";
import { call, post, sheet } from "../tables.mjs";

export async function commands() {
  const scripts = Object.entries(recordScripts());
  const untimed = new Set();
  const results = new Map();
  await withServer("Redis", async (server) => {
    for (const [type, script] of scripts) {
      const times = await withLuck(() => timeScript(server, script));
      if (!times) untimed.add(type);
      for (const [way, time] of times ?? []) {
        results.set(way, [...(results.get(way) ?? []), { type, time }]);
      }
    }
  });
  const rows = [...results].map(([way, times]) => summary(`Redis: ${way}`, times));
  const note =
    untimed.size && `Not timed, for want of a way to replay them: ${code([...untimed])}.`;
  printTable("Every command", ["Way", "Types", "Median", "Slowest", "Target"], rows, note);
}

/** Some steps follow only from a roll that succeeded. */
async function withLuck(attempt, tries = 10) {
  return tries ? attempt().catch(() => withLuck(attempt, tries - 1)) : undefined;
}

const code = (types) => types.map((type) => `\`${type}\``).join(", ");

function summary(way, times) {
  const slowest = times.reduce((a, b) => (b.time > a.time ? b : a));
  return [
    way,
    times.length,
    ms(median(times.map(({ time }) => time))),
    `${ms(slowest.time)}, ${code([slowest.type])}`,
    target("under 10 ms", slowest.time < 10),
  ];
}

function recordScripts() {
  const file = join(newFolder(), "scripts.json");
  // Generated games are slow to play, and never the simplest way to a command.
  const quick = ["-k", "not (random or test_any_ or how_much)"];
  const pytest = ["-m", "pytest", "tests/rules", ...quick, "-p", "benchmarks.record_commands"];
  const python = join(ROOT, ".venv", "bin", "python");
  execFileSync(python, [...pytest, `--record-to=${file}`], { cwd: ROOT, stdio: "ignore" });
  return JSON.parse(readFileSync(file, "utf8"));
}

async function timeScript(server, { question, steps }) {
  const [seat, command] = steps.at(-1);
  const times = [];
  let table;
  const once = async (route, preview) => {
    table ??= await replay(server, steps.slice(0, -1), seat);
    const started = performance.now();
    const answer = accepted(await table[route]({ ...command, preview }));
    const time = performance.now() - started;
    if (!preview && !(await table.undo(answer.seq)).ok) table = void table.close();
    return time;
  };
  try {
    for (const preview of question ? [true] : [true, false]) {
      for (const route of ["socket", "HTTP"]) {
        const way = `${preview ? "previews and questions" : "commands"} by ${route}`;
        times.push([way, median(await repeated(3, () => once(route, preview)))]);
      }
    }
  } finally {
    table?.close();
  }
  return times;
}

/** Ids follow from entry numbers, so the same steps make the same ids. */
async function replay(server, [[, opening], ...steps], seat) {
  const { name, games } = opening;
  const links = await call(server, "/api/tables", HOST_KEY, { name, games });
  const tokens = { spectator: links.spectator_token };
  const tokenOf = (id) => tokens[id] ?? links.gm_token;
  for (const [id, command] of steps) {
    if (command.type === "seat.add") {
      const joined = await call(server, "/api/seats", links.invite, { name: command.name });
      tokens[joined.seat] = joined.token;
    } else accepted(await post(server, tokenOf(id), command));
  }
  const fill = (index) => ({ type: "character.import", text: sheet(`Extra ${index}`) });
  await repeated(6, (index) => post(server, links.gm_token, fill(index)));
  const client = await Client.join(server.port, new Room(), { token: tokenOf(seat) });
  return {
    socket: (command) => client.send(command),
    HTTP: (command) => post(server, tokenOf(seat), command),
    undo: (seq) => post(server, links.gm_token, { type: "entry.undo", seq }),
    close: () => client.close(),
  };
}
