// The HTTP routes and the Foundry module's events, at a usual table and at a large one.
import { median, ms, printTable, repeated, target, timed } from "../figures.mjs";
import { HOST_KEY, withServer } from "../processes.mjs";
import { accepted, Client } from "../socket.mjs";
import { call, connect, largestPortrait, openTable, post, rollUpTo } from "../tables.mjs";

const SIZES = [
  { extras: 0, entries: 100 },
  { extras: 194, entries: 2000 },
];
const PASSWORD = "correct horse";

export async function routes() {
  const columns = await withServer("Redis", (server) =>
    repeated(SIZES.length, (index) => timeRoutes(server, SIZES[index])),
  );
  const rows = Object.keys(columns[0]).map((route) => {
    const times = columns.map((column) => column[route]);
    const verdict = route.includes("password")
      ? "scrypt is slow on purpose"
      : target("under 100 ms", Math.max(...times) < 100);
    return [route.replace(/^\S+( \/\S+)?/, "`$&`"), ...times.map(ms), verdict];
  });
  const heads = ["Median", "6 characters, 100 entries", "200 characters, 2,000 entries", "Target"];
  printTable("Routes", heads, rows);
}

async function timeRoutes(server, { extras, entries }) {
  const table = await openTable(server, { extras });
  const seats = await connect(server, table);
  const gm = table.gm_token;
  const does = async (command) => accepted(await post(server, gm, command));
  await rollUpTo(entries - 50, seats);
  await does({ type: "session.start" });
  await rollUpTo(entries, seats);
  await does({ type: "session.end" });
  const [player] = table.seats;
  const calls = {
    "GET /api/me": [player.token],
    "GET /api/snapshot": [gm],
    "GET /api/invite": [table.invite],
    "GET /api/links": [gm],
    "GET /api/sessions": [player.token],
    "GET /api/recap?format=json": [gm],
    "GET /api/statistics": [player.token],
    "GET /api/verify": [player.token],
    "GET /api/tables": [HOST_KEY],
    "GET /api/backups": [HOST_KEY],
    "GET /api/tunnel": [HOST_KEY],
    "GET /foundry/module.json": [],
    "POST /api/devices": [player.token, {}],
    "POST /api/portraits": [player.token, { image: largestPortrait() }],
    "POST /api/returns": [table.invite, { seat: player.seat }],
    "POST /api/password": [player.token, { password: PASSWORD }],
    "POST /api/returns with a password": [table.invite, { seat: player.seat, password: PASSWORD }],
  };
  const times = {};
  for (const [route, [token, body]] of Object.entries(calls)) {
    const once = async () => {
      const answer = await call(server, route.split(" ")[1], token, body);
      if (answer.error) throw new Error(`${route}: ${answer.error.message}`);
    };
    times[route] = median(await repeated(5, () => timed(once)));
  }
  const tab = await Client.join(server.port, seats.room, { token: gm });
  const { seq } = await does(player.roll);
  const events = { foundry_offer: [{ seq }, "post"], foundry_board: [{}, "board"] };
  for (const [event, [sent, wanted]] of Object.entries(events)) {
    const once = async () => {
      const answer = await tab.emit(event, { world: "benchmark", ...sent });
      if (!answer[wanted]) throw new Error(`${event}: ${JSON.stringify(answer)}`);
    };
    times[event] = median(await repeated(5, () => timed(once)));
  }
  seats.room.close();
  return times;
}
