// What a team would otherwise build: Node's Socket.IO with its Redis adapter. A roll reads the
// sheet, throws a die, appends to a stream, broadcasts and acknowledges. There are no other rules,
// no permissions and no check for repeats. ENTRY is a real Rollwire entry, so the sizes match.
import { randomInt, randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { createAdapter } from "@socket.io/redis-adapter";
import { Redis } from "ioredis";
import { Server } from "socket.io";

const { PORT, REDIS_URL, ENTRY } = process.env;
const template = JSON.parse(ENTRY);
const redis = new Redis(REDIS_URL);
redis.defineCommand("appendEntry", {
  numberOfKeys: 1,
  lua: `redis.call("XADD", KEYS[1], "*", "entry", ARGV[1]) return redis.call("XLEN", KEYS[1])`,
});

async function tokenFor(table) {
  const token = randomUUID();
  await redis.set(`token:${token}`, table);
  return token;
}

const routes = {
  "/healthz": async () => ({}),
  "/api/tables": async () => {
    const table = randomUUID();
    const token = await tokenFor(table);
    return { table, gm_token: token, invite: token, spectator_token: token };
  },
  "/api/seats": async (request) => {
    const table = await redis.get(`token:${request.headers.authorization.split(" ")[1]}`);
    return { seat: randomUUID(), token: await tokenFor(table) };
  },
  "/api/commands": async (request) => {
    const character = randomUUID();
    await redis.set(`sheet:${character}`, (await json(request)).text);
    return { ok: true, entry: { character } };
  },
};

const http = createServer(async (request, response) => {
  response.end(JSON.stringify(await routes[request.url](request)));
});
const io = new Server(http, {
  transports: ["websocket"],
  adapter: createAdapter(redis.duplicate(), redis.duplicate()),
});

io.on("connection", async (socket) => {
  const table = await redis.get(`token:${socket.handshake.auth.token}`);
  socket.join(table);
  socket.on("command", async ({ character, primary, helpers }, acknowledge) => {
    const { abilities } = JSON.parse(await redis.get(`sheet:${character}`));
    const levels = [primary, ...helpers].map(
      (name) => abilities.find((ability) => ability.name === name).level,
    );
    const die = randomInt(1, 11);
    const result = levels.reduce((sum, level) => sum + level, -die);
    const entry = { ...template, roll: { ...template.roll, dice: [die], result } };
    entry.seq = await redis.appendEntry(`log:${table}`, JSON.stringify(entry));
    io.to(table).emit("entries", [entry]);
    acknowledge({ ok: true, entry });
  });
  socket.emit("snapshot", { seq: await redis.xlen(`log:${table}`) });
});

http.listen({ host: "127.0.0.1", port: Number(PORT), backlog: 4096 });
