// What one client, within the default limits, can do to another table and to the worker's memory.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { median, ms, percentile, printTable, repeated, target, whole } from "../figures.mjs";
import { cpuSeconds, newStore, peakMegabytes, startRollwire } from "../processes.mjs";
import { accepted } from "../socket.mjs";
import { connect, openTable, post, rollUpTo, sheet } from "../tables.mjs";
import { importAndRemove, nuisances } from "./nuisances.mjs";

const LINKED_GIFTS = JSON.stringify({
  name: "Chain",
  abilities: Array.from({ length: 490 }, (_, index) => ({
    name: `Gift ${index}`,
    kind: "gift",
    level: 1,
    options: [{ option: "linked", to: [`Gift ${index % 10 ? index - 1 : index + 1}`] }],
  })),
});

export async function fairness({ brief, only = "" }) {
  const length = brief ? 5000 : 20_000;
  const store = await newStore("Redis");
  const tables = await prepare(store, length);
  const server = await startRollwire(store, { limited: true });
  const rows = [];
  const workerData = [{ port: server.port }, tables, length];
  const thread = new Worker(new URL("nuisances.mjs", import.meta.url), { workerData });
  const tell = (message) => {
    thread.postMessage(message);
    return once(thread, "message");
  };
  for (const name of Object.keys(nuisances(...workerData))) {
    if (!name.match(only)) continue;
    await tell({ name });
    const annoy = (seconds) => tell({ seconds });
    const seen = await measure(server, tables.quiet, annoy, brief ? 1.5 : 2);
    const met = seen.p99 < 20 && seen.megabytes < 300;
    rows.push([
      name,
      `${ms(seen.median)}, ${ms(seen.p99)}`,
      `${whole(seen.busy * 100)}%`,
      `${whole(seen.megabytes)} MB`,
      target("20 ms, 300 MB", met),
    ]);
  }
  await thread.terminate();
  await server.stop();
  await store.stop();
  const heads = ["One client", "Another table's roll: median, p99", "Core", "Memory", "Target"];
  printTable("Fairness", heads, rows);
}

/** On a worker of its own with no limits, which leaves the day's backups made. */
async function prepare(store, length) {
  const server = await startRollwire(store);
  const [quiet, long, sheets, gifts] = await repeated(4, () => openTable(server));
  const seats = await connect(server, long);
  await rollUpTo(length, seats);
  seats.room.close();
  await repeated(12, () => importAndRemove(server, sheets.seats[0].token));
  const imports = async (table, text, owner) =>
    accepted(await post(server, table.gm_token, { type: "character.import", text, owner }));
  gifts.character = (await imports(gifts, LINKED_GIFTS, gifts.seats[0].seat)).character;
  const { character } = gifts.seats[1].roll;
  await repeated(100, async (index) => {
    const text = sheet("Hero 1", 21).replace("Skill 20", `New ${index}`);
    accepted(
      await post(server, gifts.seats[1].token, { type: "character.update", character, text }),
    );
  });
  const crowded = await openTable(server, { players: 100 });
  await server.stop();
  return { quiet, long, sheets, gifts, crowded };
}

/** The quiet table's six players roll in turn, each within the rate limit. */
async function measure(server, quiet, annoy, seconds) {
  const { room, rollers } = await connect(server, quiet);
  await rollers[0]();
  const [started, cpuBefore] = [performance.now(), cpuSeconds(server.pid)];
  const isRunning = () => performance.now() < started + seconds * 1000;
  const annoying = annoy(seconds);
  const times = [];
  while (isRunning()) {
    await sleep(9);
    const sent = performance.now();
    await rollers[times.length % rollers.length]();
    times.push(performance.now() - sent);
  }
  const busy = (cpuSeconds(server.pid) - cpuBefore) / seconds;
  await annoying;
  room.close();
  const megabytes = peakMegabytes(server.pid);
  return { median: median(times), p99: percentile(times, 0.99), busy, megabytes };
}
