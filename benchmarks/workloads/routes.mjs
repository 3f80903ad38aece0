// The HTTP routes that a seat uses, at a usual table and at a large one.
import { median, ms, printTable, repeated, target, timed } from "../figures.mjs";
import { HOST_KEY, withServer } from "../processes.mjs";
import { accepted } from "../socket.mjs";
import { call, connect, largestPortrait, openTable, post, rollUpTo } from "../tables.mjs";

const SIZES = [
  { extras: 0, entries: 100 },
  { extras: 194, entries: 2000 },
];

export async function routes() {
  const columns = await withServer("Redis", (server) =>
    repeated(SIZES.length, (index) => timeRoutes(server, SIZES[index])),
  );
  const rows = Object.keys(columns[0]).map((route) => {
    const times = columns.map((column) => column[route]);
    return [`\`${route}\``, ...times.map(ms), target("under 100 ms", Math.max(...times) < 100)];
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
    "GET /api/invite": [table.invite],
    "GET /api/links": [gm],
    "GET /api/sessions": [player.token],
    "GET /api/recap?format=json": [gm],
    "GET /api/statistics": [player.token],
    "GET /api/verify": [player.token],
    "GET /api/tables": [HOST_KEY],
    "GET /api/backups": [HOST_KEY],
    "POST /api/devices": [player.token, {}],
    "POST /api/portraits": [player.token, { image: largestPortrait() }],
    "POST /api/returns": [table.invite, { seat: player.seat }],
  };
  const times = {};
  for (const [route, [token, body]] of Object.entries(calls)) {
    const once = async () => {
      const answer = await call(server, route.split(" ")[1], token, body);
      if (answer.error) throw new Error(`${route}: ${answer.error.message}`);
    };
    times[route] = median(await repeated(5, () => timed(once)));
  }
  seats.room.close();
  return times;
}
