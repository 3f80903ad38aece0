// The costly clients of the fairness workload. They run on a thread of their own, which yields its
// core to Redis and to the quiet table, as if they were on another machine.
import { request } from "node:http";
import { setPriority } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { isMainThread, parentPort, workerData } from "node:worker_threads";
import { whole } from "../figures.mjs";
import { accepted, Listener, Room } from "../socket.mjs";
import { call, inBatches, largestPortrait, post, sheet } from "../tables.mjs";

// It only just fits in a message.
const LONG_SHEET = JSON.stringify({
  ...JSON.parse(sheet("Tome", 500)),
  notes: Array.from({ length: 440 }, (_, index) => `${index} `.padEnd(495, "word ")),
});

const TYPED_SHEET = Array.from({ length: 2900 }, (_, index) =>
  index < 490
    ? `- **Skill ${index}** 3 (IN): _what_ it is`
    : `Note ${index}: ${"*a* b ".repeat(12)}`,
).join("\n");

if (!isMainThread) {
  setPriority(10);
  const all = nuisances(...workerData);
  let annoy;
  parentPort.on("message", async ({ name, seconds }) => {
    if (name) annoy = await all[name]();
    const until = performance.now() + (seconds ?? 0) * 1000;
    while (performance.now() < until) await annoy();
    parentPort.postMessage("done");
  });
}

export async function importAndRemove(server, token) {
  const added = await post(server, token, { type: "character.import", text: LONG_SHEET });
  if (added.error?.code === "rate_limited") return;
  const command = { type: "character.remove", character: accepted(added).character };
  while ((await post(server, token, command)).error?.code === "rate_limited") await sleep(100);
}

/** Each sets itself up, and gives a function that is called again and again while the clock runs. */
export function nuisances(server, { long, sheets, gifts, crowded }, length) {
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
    "Has a typed sheet of the largest size read": () =>
      together(2, () =>
        post(server, sheets.seats[2].token, { type: "sheet.read", text: TYPED_SHEET }),
      ),
    "10 portraits of the largest size": () => {
      const body = { image: largestPortrait() };
      return together(10, () => call(server, "/api/portraits", sheets.gm_token, body));
    },
    "12 pages of imported sheets, by a spectator": gets(12, page, sheets.spectator_token, 1000),
    "12 pages of them, by their owner": gets(12, page, sheets.seats[0].token, 1000),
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
