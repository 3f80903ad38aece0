// Whether a long log, a full table or a long sheet slows anything down.
import { statSync } from "node:fs";
import { join } from "node:path";
import { ms, printTable, ratio, sideBySide, target, whole } from "../figures.mjs";
import {
  newFolder,
  newStore,
  ROLLWIRE,
  runPinned,
  startRollwire,
  withServer,
} from "../processes.mjs";
import { Client, Room } from "../socket.mjs";
import { call, connect, openTable, post, rollUpTo } from "../tables.mjs";

const STORES = ["Redis", "SQLite"];
const SESSION_ENDS_AT = 90;

export async function history({ brief }) {
  const long = brief ? 5000 : 20_000;
  const lengths = [100, long / 10, long];
  const [times, transfers] = [[], []];
  for (const [index, kind] of STORES.entries()) {
    const store = await newStore(kind);
    const server = await startRollwire(store);
    const tables = [];
    for (const length of lengths) tables.push(await withLog(server, length));
    times.push(...(await compare(kind, server, tables[0], tables[2])));
    for (const table of tables) table.room.close();
    await server.stop();
    for (const table of tables.slice(1)) {
      transfers.push(await move(table, kind, store, STORES[1 - index]));
    }
    await store.stop();
  }
  printTable("A long log", ["Median", "100 entries", `${whole(long)} entries`, "Target"], times);
  printTable("Export and import", ["Entries", "File", "Export", "Import"], transfers);
}

async function withLog(server, length) {
  const table = await openTable(server);
  const seats = await connect(server, table);
  await post(server, table.gm_token, { type: "session.start" });
  await rollUpTo(SESSION_ENDS_AT, seats);
  await post(server, table.gm_token, { type: "session.end" });
  await rollUpTo(length, seats);
  return { ...table, ...seats, length };
}

async function compare(kind, server, short, long) {
  const actions = {
    joining: (table) => async () => {
      (await Client.join(server.port, new Room(), { token: table.seats[0].token })).close();
    },
    "paging 50 entries": (table) => () =>
      call(server, `/api/entries?after=${table.length / 2}&limit=50`, table.gm_token),
    statistics: (table) => () => table.room.clients[0].does({ type: "statistics" }),
    "the recap of a session": (table) => () =>
      call(server, "/api/recap?session=1&format=json", table.gm_token),
    rolling: (table) => table.rollers[0],
  };
  const rows = [];
  for (const [name, action] of Object.entries(actions)) {
    const [few, many] = await sideBySide(60, [action(short), action(long)]);
    const grown = `${ms(many)} (${ratio(many, few)})`;
    rows.push([`${kind}: ${name}`, ms(few), grown, target("1.5x", many <= 1.5 * few)]);
  }
  return rows;
}

async function move(table, kind, store, otherKind) {
  const file = join(newFolder(), "table.rollwire.jsonl");
  const other = await newStore(otherKind);
  const exported = await runPinned(ROLLWIRE, "export", table.table, file, ...store.flags);
  const imported = await runPinned(ROLLWIRE, "import", file, ...other.flags);
  await other.stop();
  const cost = (run) => `${(run.ms / 1000).toFixed(1)} s, ${whole(run.megabytes)} MB at most`;
  const size = `${whole(statSync(file).size / 2 ** 20)} MB`;
  return [`${whole(table.length)}, ${kind} to ${otherKind}`, size, cost(exported), cost(imported)];
}

export async function size() {
  const cases = {
    "6 characters of 20 abilities": {},
    "200 characters": { extras: 194 },
    "200 abilities each": { abilities: 200 },
  };
  const times = await withServer("Redis", async (server) => {
    const tables = [];
    for (const settings of Object.values(cases)) {
      tables.push(await connect(server, await openTable(server, settings)));
    }
    const medians = await sideBySide(
      300,
      tables.map((table) => table.rollers[0]),
    );
    for (const table of tables) table.room.close();
    return medians;
  });
  const rows = Object.keys(cases).map((name, index) => [
    name,
    `${ms(times[index])} (${ratio(times[index], times[0])})`,
    index ? target("2x", times[index] <= 2 * times[0]) : "",
  ]);
  printTable("A big table", ["Table", "A roll, median", "Target"], rows);
}
