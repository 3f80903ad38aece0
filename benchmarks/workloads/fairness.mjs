// What one client, within the default limits, can do to another table and to the worker's memory.
import { request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { median, ms, percentile, printTable, repeated, target, whole } from "../figures.mjs";
import { cpuSeconds, newStore, peakMegabytes, startRollwire } from "../processes.mjs";
import { accepted, Listener, Room } from "../socket.mjs";
import { call, connect, inBatches, openTable, post, rollUpTo, sheet } from "../tables.mjs";

// Written out in full, it is just under the limit.
const LONG_SHEET = JSON.stringify({
  ...JSON.parse(sheet("Tome", 500)),
  notes: Array.from({ length: 210 }, (_, index) => `${index} `.padEnd(495, "word ")),
});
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
  for (const [name, begin] of Object.entries(nuisances(server, tables, length))) {
    if (!name.match(only)) continue;
    const seen = await measure(server, tables.quiet, await begin(), brief ? 1.5 : 2);
    const met = seen.p99 < 20 && seen.megabytes < 300;
    rows.push([
      name,
      `${ms(seen.median)}, ${ms(seen.p99)}`,
      `${whole(seen.busy * 100)}%`,
      `${whole(seen.megabytes)} MB`,
      target("20 ms, 300 MB", met),
    ]);
  }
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

async function importAndRemove(server, token) {
  const added = await post(server, token, { type: "character.import", text: LONG_SHEET });
  if (added.error?.code === "rate_limited") return;
  const command = { type: "character.remove", character: accepted(added).character };
  while ((await post(server, token, command)).error?.code === "rate_limited") await sleep(100);
}

/** Each sets itself up, and gives a function that is called again and again while the clock runs. */
function nuisances(server, { long, sheets, gifts, crowded }, length) {
  const together = (count, each) => () => inBatches(count, count, each);
  const gets = (count, path, token, patienceMs) => () =>
    together(count, () => download(server, path, token, patienceMs));
  const asks = (count, token, question) => async () => {
    const client = await Listener.join(server.port, new Room(), { token });
    return together(count, () => client.send(question));
  };
  const entries = `${whole(length)} entries`;
  const page = "/api/entries?limit=1000&after=20";
  return {
    None: () => () => sleep(100),
    [`150 dice checks of ${entries}, hanging up`]: gets(
      150,
      "/api/verify",
      long.spectator_token,
      500,
    ),
    [`150 exports of ${entries}, hanging up`]: gets(150, "/api/export", long.seats[0].token, 500),
    "Imports and removes a sheet of the largest size": () => () =>
      importAndRemove(server, sheets.seats[1].token),
    "12 pages of those sheets, by a spectator": gets(12, page, sheets.spectator_token, 1000),
    "12 pages of those sheets, by their owner": gets(12, page, sheets.seats[0].token, 1000),
    "60 `gift.readiness` on 490 linked gifts": asks(60, gifts.seats[0].token, {
      type: "gift.readiness",
      character: gifts.character,
    }),
    "60 `queue.read` on 100 proposals": asks(60, gifts.gm_token, { type: "queue.read" }),
    "`character.assign` with 100 seats connected": async () => {
      const join = (index) =>
        Listener.join(server.port, new Room(), { token: crowded.seats[index].token });
      await inBatches(100, 10, join);
      let turn = 0;
      const { character } = crowded.seats[0].roll;
      const assign = () => ({
        type: "character.assign",
        character,
        owner: crowded.seats[++turn % 100].seat,
      });
      return async () => accepted(await post(server, crowded.gm_token, assign()));
    },
    "Takes seats with a leaked invite": () => {
      let taken = 0;
      return together(20, () =>
        call(server, "/api/seats", long.invite, { name: `Guest ${taken++}` }),
      );
    },
  };
}

/** Reads the answer without parsing it, and hangs up when it has waited long enough. */
function download(server, path, token, patienceMs) {
  const headers = { Authorization: `Bearer ${token}` };
  const signal = AbortSignal.timeout(patienceMs);
  return new Promise((resolve) => {
    const asking = request({ host: "127.0.0.1", port: server.port, path, headers, signal });
    asking.on("response", (response) => response.on("error", resolve).resume());
    asking.on("error", resolve).on("close", resolve).end();
  });
}

/** The quiet table's six players roll in turn, each within the rate limit. */
async function measure(server, quiet, annoy, seconds) {
  const { room, rollers } = await connect(server, quiet);
  await rollers[0]();
  const [started, cpuBefore] = [performance.now(), cpuSeconds(server.pid)];
  const isRunning = () => performance.now() < started + seconds * 1000;
  const annoying = (async () => {
    while (isRunning()) await annoy();
  })();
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
