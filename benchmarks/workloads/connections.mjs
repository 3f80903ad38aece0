// Many sockets on one worker, and many of them coming back at once.
import { ms, printTable, repeated, target, timed, whole } from "../figures.mjs";
import { megabytes, withServer } from "../processes.mjs";
import { Client, Room } from "../socket.mjs";
import { connect, inBatches, openTable } from "../tables.mjs";

export async function connections() {
  const rows = await withServer("Redis", async (server) => [
    await reconnecting(server, 100),
    await reconnecting(server, 1000),
  ]);
  for (const count of [500, 5000]) {
    rows.push(await withServer("Redis", (server) => held(server, count)));
  }
  printTable("Connections", ["Measure", "Rollwire", "Target"], rows);
}

async function held(server, count) {
  const { room, rollers } = await connect(server, await openTable(server), count - 6);
  await room.allHave((await rollers[0]()).seq);
  const used = megabytes(server.pid);
  room.close();
  const measure = `Memory with ${whole(count)} connections`;
  return [measure, `${whole(used)} MB`, target("under 500 MB", used < 500)];
}

async function reconnecting(server, count) {
  const table = await openTable(server);
  const players = await connect(server, table);
  const before = await players.rollers[0]();
  const watchers = await connect(server, { ...table, seats: [] }, count);
  watchers.room.close();
  const { seq } = (await repeated(20, players.rollers[0])).at(-1);
  const room = new Room();
  const auth = { token: table.spectator_token, after: before.seq, mark: before.mark };
  const time = await timed(async () => {
    await inBatches(count, count, () => Client.join(server.port, room, auth));
    await room.allHave(seq);
  });
  const { lost, duplicated } = room.faults(seq);
  room.close();
  players.room.close();
  return [
    `${whole(count)} reconnect at once, 20 rolls behind`,
    `${ms(time)}; ${lost} lost, ${duplicated} duplicated`,
    target("under 5 s", time < 5000 && lost + duplicated === 0),
  ];
}
