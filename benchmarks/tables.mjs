// Sets tables up through the public HTTP routes, which the peer answers too.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { Agent, request } from "node:http";
import { json } from "node:stream/consumers";
import { HOST_KEY, PYTHON } from "./processes.mjs";
import { accepted, Client, Room } from "./socket.mjs";

export const USUAL_ABILITIES = 20;
const agent = new Agent({ keepAlive: true, noDelay: true, timeout: 2000 });

export function call(server, path, token, body) {
  const method = body ? "POST" : "GET";
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const target = { host: "127.0.0.1", port: server.port, path, method, headers, agent };
  return new Promise((resolve, reject) => {
    const sending = request(target, (response) => resolve(json(response)));
    sending.on("error", reject).end(typeof body === "string" ? body : JSON.stringify(body));
  });
}

export const post = (server, token, command) =>
  call(server, "/api/commands", token, { id: randomUUID(), ...command });

export function sheet(name, abilities = USUAL_ABILITIES) {
  const skill = (_, index) => ({
    name: `Skill ${index}`,
    grade: index ? "basic" : "difficult",
    basis: ["IN"],
    level: 3,
  });
  return JSON.stringify({
    name,
    attributes: { PF: 2, MA: 3, IN: 2, IU: 1, PY: 2, MP: 0 },
    abilities: Array.from({ length: abilities }, skill),
  });
}

/** In base64. */
export function largestPortrait() {
  const picture = "Image.effect_mandelbrot((1024, 1024), (-2, -1.5, 1, 1.5), 99).convert('RGB')";
  const draw = `import sys; from PIL import Image; ${picture}.save(sys.stdout.buffer, 'JPEG')`;
  return execFileSync(PYTHON, ["-c", draw]).toString("base64");
}

export async function inBatches(count, size, each) {
  const results = [];
  for (let first = 0; first < count; first += size) {
    const batch = Array.from({ length: Math.min(size, count - first) }, (_, i) => each(first + i));
    results.push(...(await Promise.all(batch)));
  }
  return results;
}

/** A table whose players each have a character. `connect` then seats them. */
export async function openTable(server, { players = 6, abilities, extras = 0 } = {}) {
  const links = await call(server, "/api/tables", HOST_KEY, { name: "Benchmark" });
  const add = async (name, size, owner) => {
    const command = { type: "character.import", text: sheet(name, size), owner };
    return accepted(await post(server, links.gm_token, command)).character;
  };
  const seats = await inBatches(players, 1, async (index) => {
    const seat = await call(server, "/api/seats", links.invite, { name: `Player ${index}` });
    const character = await add(`Hero ${index}`, abilities, seat.seat);
    const roll = { type: "roll", character, primary: "Skill 0", helpers: ["Skill 1", "Skill 2"] };
    return { ...seat, roll };
  });
  await inBatches(extras, 4, (index) => add(`Extra ${index}`, abilities, seats[0].seat));
  return { ...links, seats };
}

/** The table's room, with a socket for each player and for each spectator. */
export async function connect(server, table, spectators = 0) {
  const room = new Room();
  const join = (token) => Client.join(server.port, room, { token });
  const rollers = await inBatches(table.seats.length, 1, async (index) => {
    const { token, roll } = table.seats[index];
    const client = await join(token);
    return () => client.does(roll);
  });
  await inBatches(spectators, 100, () => join(table.spectator_token));
  return { room, rollers };
}

/** Rolls until the table's log is that long. */
export async function rollUpTo(seq, { room, rollers }) {
  let due = seq - room.clients[0].seq;
  const keepRolling = async (index) => {
    while (due-- > 0) await rollers[index % rollers.length]();
  };
  await inBatches(30, 30, keepRolling);
  await room.allHave(seq);
}
