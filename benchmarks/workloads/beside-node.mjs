// The workloads that Rollwire and the Node peer both run.
import { setTimeout as sleep } from "node:timers/promises";
import * as figures from "../figures.mjs";
import { cpuSeconds, startPeer, withServer } from "../processes.mjs";
import { connect, inBatches, openTable } from "../tables.mjs";

const { median, ms, percentile, printTable, ratio, repeated, target, whole } = figures;
const HEADS = ["Measure", "Node", "Rollwire", "Target"];

export async function table({ brief }) {
  const measure = (server) =>
    seated(server, {}, ([seats]) => medians(brief, () => oneAtATime(seats, 300, 2)));
  const [node, ours] = await onBoth(measure);
  const embedded = await withServer("SQLite", measure);
  printTable("One table of 6", HEADS, [
    ["Roll to last seat, median", ms(node.median), ms(ours.median), ""],
    ["Roll to last seat, p99", ms(node.p99), ms(ours.p99), target("under 10 ms", ours.p99 < 10)],
    ["On SQLite, median", "", ms(embedded.median), ""],
    ["On SQLite, p99", "", ms(embedded.p99), target("under 10 ms", embedded.p99 < 10)],
    faultRow(node, ours),
  ]);
}

export async function crowd({ brief }) {
  const [node, ours] = await onBoth((server) =>
    seated(server, { spectators: 1000 }, async (tables) => ({
      ...(await medians(brief, () => oneAtATime(tables[0], 20, 50))),
      ...(await medians(brief, () => flatOut(server, tables))),
    })),
  );
  const noSlower = target("no slower", ours.median <= node.median);
  printTable("1,000 spectators and 6 players", HEADS, [
    ["One roll to last seat, median", ms(node.median), ms(ours.median), noSlower],
    ...rateRows(node, ours, 10),
  ]);
}

/** As real tables play: no two rolls of one table are in flight, so none share a batch. */
export async function tables({ brief }) {
  const oneRoller = (seats) => {
    let turn = 0;
    return Object.assign(seats, {
      inFlight: [() => seats.rollers[turn++ % seats.rollers.length]()],
    });
  };
  const [node, ours] = await onBoth((server) =>
    seated(server, { count: 150, players: 7 }, (all) =>
      medians(brief, () => flatOut(server, all.map(oneRoller)), 9),
    ),
  );
  printTable("150 tables of 7, one roll in flight at each", HEADS, rateRows(node, ours, 0.6));
}

export async function busy() {
  const [node, ours] = await onBoth((server) =>
    seated(server, { count: 200 }, (all) => flatOut(server, all, 3)),
  );
  printTable("200 tables of 6, all rolling at once", HEADS, rateRows(node, ours, 0.5));
}

async function onBoth(measure) {
  let entry;
  const ours = await withServer("Redis", async (server) => {
    const { room, rollers } = await connect(server, await openTable(server, { players: 1 }));
    do entry = await rollers[0]();
    while (entry.roll.dice.length > 1);
    room.close();
    return measure(server);
  });
  return [await withServer("Redis", measure, (redis) => startPeer(redis, entry)), ours];
}

async function seated(server, { count = 1, players, spectators }, measure) {
  const all = await inBatches(count, 20, async () =>
    connect(server, await openTable(server, { players }), spectators),
  );
  await flatOut(server, all, 0.5); // warms both servers up
  const results = { ...(await measure(all)), lost: 0, duplicated: 0 };
  for (const { room, newest } of all) {
    const { lost, duplicated } = room.faults(newest);
    results.lost += lost;
    results.duplicated += duplicated;
    room.close();
  }
  return results;
}

async function medians(brief, measure, count = 3) {
  const runs = await repeated(brief ? 1 : count, measure);
  const names = Object.keys(runs[0]);
  return Object.fromEntries(names.map((name) => [name, median(runs.map((run) => run[name]))]));
}

async function oneAtATime(seats, rolls, pauseMs) {
  const times = await repeated(rolls, async (index) => {
    await sleep(pauseMs);
    const started = performance.now();
    const rolling = seats.rollers[index % seats.rollers.length]();
    await seats.room.allHave(seats.newest + 1);
    const time = performance.now() - started;
    seats.newest = (await rolling).seq;
    return time;
  });
  return { median: median(times), p99: percentile(times, 0.99) };
}

/** Each player rolls again as soon as acknowledged. The clock stops at the last delivery. */
async function flatOut(server, all, seconds = 2) {
  const cpu = () => [server.pid, process.pid].map(cpuSeconds);
  const [started, cpuBefore] = [performance.now(), cpu()];
  let rolls = 0;
  const keepRolling = async (seats, roll) => {
    do {
      const { seq } = await roll();
      seats.newest = Math.max(seats.newest ?? 0, seq);
      rolls += 1;
    } while (performance.now() < started + seconds * 1000);
  };
  await Promise.all(
    all.flatMap((seats) =>
      (seats.inFlight ?? seats.rollers).map((roll) => keepRolling(seats, roll)),
    ),
  );
  await Promise.all(all.map((seats) => seats.room.allHave(seats.newest)));
  const elapsed = (performance.now() - started) / 1000;
  const [serverBusy, generatorBusy] = cpu().map((used, i) => (used - cpuBefore[i]) / elapsed);
  return { rate: rolls / elapsed, serverBusy, generatorBusy };
}

function rateRows(node, ours, times) {
  const cost = (run) => `${whole((run.serverBusy / run.rate) * 1e6)} µs`;
  const shares = (run) => `${whole(run.serverBusy * 100)}%, ${whole(run.generatorBusy * 100)}%`;
  return [
    [
      "Flat out, rolls a second",
      whole(node.rate),
      `${whole(ours.rate)} (${ratio(ours.rate, node.rate)})`,
      target(`${times}x Node`, ours.rate >= times * node.rate),
    ],
    ["Server's CPU time for a roll", cost(node), cost(ours), ""],
    ["Share of a core: server, load generator", shares(node), shares(ours), ""],
    faultRow(node, ours),
  ];
}

function faultRow(node, ours) {
  const counts = (run) => `${whole(run.lost)}, ${whole(run.duplicated)}`;
  const clean = target("none", ours.lost + ours.duplicated === 0);
  return ["Deliveries lost, duplicated", counts(node), counts(ours), clean];
}
