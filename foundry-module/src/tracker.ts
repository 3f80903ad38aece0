/** The command for each thing that is done in Foundry's tracker. The server's answer redraws it. */

import type { Table } from "../../web/connection/table";
import type { Command } from "../../web/connection/wire";
import type { TurnOrder } from "../../web/generated/protocol";
import type { Entrant, TrackerWishes } from "./adapter/combat";
import { notify, WARNING } from "./adapter/interface";
import { translate } from "./adapter/world";
import { client } from "./client";
import { isGone, isInParty, isInSight } from "./figures";

const MOVING_ON: Command["type"][] = ["fight.turn", "fight.done", "fight.next"];

/** While there is no connection Foundry goes its own way, and is put right afterwards. */
function isConnected(): boolean {
  const isOnline = client.status.state === "online";
  if (!isOnline) notify(translate("trackerAlone"), WARNING);
  return isOnline;
}

async function sendEach(table: Table, commands: (Command | false)[]): Promise<void> {
  for (const command of commands.filter((each) => each !== false)) {
    const answer = await table.send(command);
    if (answer.ok) continue;
    // Mostly a conflict means that it is so already: one click on a skull makes two changes in
    // Foundry. One that stops the fight from moving on needs saying, unless the click was just late.
    const { code, fields, message } = answer.error;
    const isHeldUp = MOVING_ON.includes(command.type) && !fields;
    if (code !== "conflict" || isHeldUp) notify(message, WARNING);
  }
}

function ask(command: Command | false): boolean {
  const { table } = client;
  if (!isConnected() || !table) return false;
  void sendEach(table, [command]);
  return true;
}

// One at a time, so that a second press of Begin Combat knows whom the first has shown.
let lastJoining: Promise<void> = Promise.resolve();

function join(asked: Entrant[]): boolean {
  const { table } = client;
  if (!isConnected() || !table || !asked.length) return false;
  lastJoining = lastJoining.then(() => bringIn(table, asked)).catch(console.error);
  return true;
}

async function bringIn(table: Table, asked: Entrant[]): Promise<void> {
  const gone = asked.filter(({ character }) => isGone(character));
  const entrants = asked.filter((each) => !gone.includes(each));
  const names = [...new Set(gone.map(({ name }) => name))].join(", ");
  if (names) notify(translate("leftOut", { names }), WARNING);
  const all = entrants.map(({ character }) => character);
  // With no numbers typed in, the server puts the fastest first.
  const groups = entrants.some(({ initiative }) => initiative) ? all.map((id) => [id]) : [all];
  await sendEach(table, [
    ...[false, true].map((shown) => showingOf(entrants, shown)),
    ...groups.map((characters) => all.length > 0 && { type: "fight.join" as const, characters }),
  ]);
}

/** An NPC joins as visible or hidden as its combatant is, whatever the players saw of it before. */
function showingOf(entrants: Entrant[], shown: boolean): Command | false {
  const characters = entrants
    .filter(({ hidden }) => hidden !== shown)
    .map(({ character }) => character)
    .filter((character) => !isInParty(character) && isInSight(character) !== shown);
  return characters.length > 0 && { type: "fight.show", characters, shown };
}

/** The tracker may mark an unseen foe, or lag while no GM is connected. A player's own order does neither. */
function endTurn(marked: string | undefined): boolean {
  const { table } = client;
  if (!table || table.isGm) return ask({ type: "fight.turn", character: marked });
  const isOwn = (character: string) => table.ownCharacters.some(({ id }) => id === character);
  if (marked && isOwn(marked)) return ask({ type: "fight.done", character: marked });
  if (!isConnected()) return false;
  void table.query<TurnOrder>({ type: "fight.order" }).then((answer) => {
    const character = answer.ok && answer.preview.up;
    if (!character) notify(answer.ok ? translate("noTurnToEnd") : answer.error.message, WARNING);
    else if (isOwn(character)) ask({ type: "fight.done", character });
    else notify(translate("notYourTurn"), WARNING);
  });
  return true;
}

export const trackerWishes: TrackerWishes = {
  join,
  leave: (character) => ask({ type: "fight.leave", character }),
  move: (character, to) => ask({ type: "fight.move", character, to }),
  show(character, shown) {
    if (isInParty(character) && !shown) notify(translate("heroStaysShown"), WARNING);
    return ask(!isInParty(character) && { type: "fight.show", character, shown });
  },
  // The module writes nothing of a hidden character's health, so the GM's own skull is let through.
  down: (character, down) => ask({ type: "damage.down", character, down }) && isInSight(character),
  endTurn,
  giveTurnBack(character) {
    if (!character) notify(translate("noRoundBack"), WARNING);
    return ask(character !== undefined && { type: "fight.done", character, back: true });
  },
  nextRound: () => ask({ type: "fight.next" }),
  end: () => ask({ type: "fight.end" }),
};
