// The servers under test get the first core. Redis and the load generator share the others.
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const ROLLWIRE = join(ROOT, ".venv", "bin", "rollwire");
export const PYTHON = join(ROOT, ".venv", "bin", "python");
export const HOST_KEY = randomUUID();

const [SERVER_CORE, ...OTHER_CORES] = allowedCores();
let scratch;
const running = new Set();

function allowedCores() {
  const ranges = status("self", "Cpus_allowed_list").split(",");
  return ranges.flatMap((range) => {
    const [first, last = first] = range.split("-").map(Number);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });
}

export function pinGenerator() {
  if (!OTHER_CORES.length) throw new Error("The benchmarks need two cores.");
  execFileSync("taskset", ["--all-tasks", "-pc", OTHER_CORES.join(","), String(process.pid)]);
}

process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
  if (scratch) rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

export function newFolder() {
  scratch ??= mkdtempSync(join(tmpdir(), "rollwire-bench-"));
  return mkdtempSync(join(scratch, "data-"));
}

function status(pid, name) {
  return readFileSync(`/proc/${pid}/status`, "utf8").match(`${name}:\\s*(\\S+)`)?.[1];
}

export const megabytes = (pid) => status(pid, "VmRSS") / 1024;
export const peakMegabytes = (pid) => status(pid, "VmHWM") / 1024;

export function cpuSeconds(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

function start(command, env = {}) {
  const [program, ...rest] = command;
  const own = Object.entries(process.env).filter(([name]) => !name.startsWith("ROLLWIRE_"));
  const child = spawn(program, rest, {
    env: { ...Object.fromEntries(own), ...env },
    stdio: ["ignore", "ignore", "pipe"],
  });
  running.add(child);
  child.said = "";
  child.stderr.on("data", (text) => {
    child.said = (child.said + text).slice(-4000);
  });
  child.ended = once(child, "close").then(() => running.delete(child));
  return child;
}

const pinned = (...command) => ["taskset", "-c", String(SERVER_CORE), ...command];

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function serving(child, port, answers) {
  const started = performance.now();
  while (!(await answers(port).catch(() => false))) {
    if (!running.has(child)) throw new Error(`A server did not start:\n${child.said}`);
    await sleep(5);
  }
  const stop = () => {
    child.kill("SIGTERM");
    return child.ended;
  };
  return { port, pid: child.pid, readyMs: performance.now() - started, stop };
}

const healthy = async (port) => (await fetch(`http://127.0.0.1:${port}/healthz`)).ok;

async function listening(port) {
  const socket = connect(port, "127.0.0.1");
  await once(socket, "connect");
  return socket.destroy();
}

export async function startRedis() {
  const port = await freePort();
  const settings = { port, bind: "127.0.0.1", dir: newFolder(), save: "" };
  const durable = { appendonly: "yes", appendfsync: "always" };
  const flags = Object.entries({ ...settings, ...durable }).flatMap(([k, v]) => [`--${k}`, `${v}`]);
  const redis = await serving(start(["redis-server", ...flags]), port, listening);
  return { ...redis, url: `redis://127.0.0.1:${port}` };
}

/** A new, empty store, as the flags that choose it. */
export async function newStore(kind) {
  if (kind === "SQLite") return { flags: ["--data", newFolder()], stop: async () => {} };
  const redis = await startRedis();
  return { ...redis, flags: ["--redis", redis.url, "--data", newFolder()] };
}

export async function startRollwire(store, { limited = false } = {}) {
  const port = await freePort();
  const env = { ROLLWIRE_HOST_KEY: HOST_KEY, ...(!limited && { ROLLWIRE_RATE_LIMIT: "0" }) };
  const command = pinned(ROLLWIRE, "serve", "--port", String(port), ...store.flags);
  return serving(start(command, env), port, healthy);
}

export async function startPeer(redis, entry) {
  const port = await freePort();
  const env = { PORT: String(port), REDIS_URL: redis.url, ENTRY: JSON.stringify(entry) };
  const command = pinned(process.execPath, join(ROOT, "benchmarks", "peer.mjs"));
  return serving(start(command, env), port, healthy);
}

/** Calls `measure` with a server on a store of its own, and stops both. */
export async function withServer(kind, measure, startServer = startRollwire) {
  const store = await newStore(kind);
  const server = await startServer(store);
  try {
    return await measure(server, store);
  } finally {
    await server.stop();
    await store.stop();
  }
}

/** Runs a command to its end, watching its memory. */
export async function runPinned(...command) {
  const started = performance.now();
  const child = start(pinned(...command));
  let peak = 0;
  const watch = setInterval(() => {
    if (child.exitCode === null) peak = peakMegabytes(child.pid) || peak;
  }, 20);
  await child.ended;
  clearInterval(watch);
  if (child.exitCode !== 0) throw new Error(`${command.join(" ")} failed:\n${child.said}`);
  return { ms: performance.now() - started, megabytes: peak };
}
