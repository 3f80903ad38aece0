/** The command for each thing that is done in Foundry's tracker. The server's answer redraws it. */

import type { Command } from "../../web/connection/wire";
import type { TrackerWishes } from "./adapter/combat";
import { notify, WARNING } from "./adapter/interface";
import { translate } from "./adapter/world";
import { client } from "./client";

/** While there is no connection Foundry goes its own way, and is put right afterwards. */
function ask(...commands: (Command | false)[]): boolean {
  const { table, status } = client;
  if (!table || status.state !== "online") {
    notify(translate("trackerAlone"), WARNING);
    return false;
  }
  void (async () => {
    for (const command of commands.filter((each) => each !== false)) {
      const answer = await table.send(command);
      // A conflict means that it is so already: one click on a skull makes two changes in Foundry.
      if (!answer.ok && answer.error.code !== "conflict") notify(answer.error.message, WARNING);
    }
  })();
  return true;
}

const isInParty = (character: string) =>
  Boolean(client.table?.records.find("character", character)?.owner);

/** A shown character has a sighting or, in a fight, a name in the order. */
export function isInSight(character: string): boolean {
  const records = client.table?.records;
  const isSighted = Boolean(records?.all("sighting", character).length);
  const isInTheOrder = Boolean(records?.all("fighter", character).some((each) => each.shown_as));
  return isInParty(character) || isSighted || isInTheOrder;
}

export const trackerWishes: TrackerWishes = {
  join(entrants) {
    const all = entrants.map(({ character }) => character);
    // With no numbers typed in, the server puts the fastest first.
    const groups = entrants.some(({ initiative }) => initiative) ? all.map((id) => [id]) : [all];
    const shown = entrants.filter(({ character, hidden }) => !hidden && !isInSight(character));
    const characters = shown.map(({ character }) => character);
    return (
      all.length > 0 &&
      ask(
        characters.length > 0 && { type: "fight.show", characters },
        ...groups.map((characters) => ({ type: "fight.join" as const, characters })),
      )
    );
  },
  leave: (character) => ask({ type: "fight.leave", character }),
  move: (character, to) => ask({ type: "fight.move", character, to }),
  show: (character, shown) =>
    ask(!isInParty(character) && { type: "fight.show", character, shown }),
  // The module writes nothing of a hidden character's health, so the GM's own skull is let through.
  down: (character, down) => ask({ type: "damage.down", character, down }) && isInSight(character),
  endTurn: (character) =>
    ask({
      type: character && !client.table?.isGm ? "fight.done" : "fight.turn",
      character,
    } as Command),
  giveTurnBack(character) {
    if (!character) notify(translate("noRoundBack"), WARNING);
    return ask(character !== undefined && { type: "fight.done", character, back: true });
  },
  nextRound: () => ask({ type: "fight.next" }),
  end: () => ask({ type: "fight.end" }),
};
