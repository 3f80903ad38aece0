/** What a chat command, a macro or a control can do. */

import type { Table } from "../../web/connection/table";
import { type Command, type Done, refused } from "../../web/connection/wire";
import type { Commands } from "../../web/generated/protocol";
import { notify } from "./adapter/interface";
import { assignedCharacter, randomKey, say, selection, store, stored } from "./adapter/world";
import { seating } from "./seating";
import { picked } from "./windows";

type Fields<Type extends keyof Commands> = Partial<Commands[Type]>;

function complain(message: string): Done {
  notify(message, { kind: "warning" });
  return refused("refused", message);
}

/** The selected token's, else the user's own in Foundry, else the open sheet's, else the only one. */
function rollingCharacter(table: Table): string | undefined {
  const own = table.records.all("character").filter((each) => table.controls(each));
  const only = own.length === 1 ? own[0]?.id : undefined;
  const candidates = [...selection().characters, assignedCharacter(), picked.character, only];
  return candidates.find((id) => own.some((each) => each.id === id));
}

/** Sends any command. A roll's character and visibility and a modifier's targets are filled in. */
export async function send(given: { type: string }): Promise<Done> {
  const { table, standing } = seating;
  if (!table?.seatId) return complain(standing.words);
  let command = given as Command;
  if (command.type === "roll" && !command.character) {
    const character = rollingCharacter(table);
    if (!character) return complain(say("whoRolls"));
    command = { ...command, character };
  }
  if (command.type === "roll" || command.type === "dice.roll") {
    command = { ...command, visibility: command.visibility ?? table.defaultVisibility() };
  }
  if (command.type === "modifier.push" && !command.characters?.length && !command.covers) {
    const { characters, isUnlinked } = selection();
    if (isUnlinked) return complain(say("tokensUnlinked"));
    command = characters.length ? { ...command, characters } : { ...command, covers: "party" };
  }
  if (standing.state === "reconnecting") notify(say("heldUp"));
  const answer = await table.send(command);
  if (!answer.ok) complain(answer.error.message);
  else if (!answer.entry.roll && !answer.entry.plain && answer.entry.notices) {
    notify(answer.entry.notices.join(" "));
  }
  return answer;
}

export const roll = (fields: Fields<"roll">) => send({ ...fields, type: "roll" });
export const pushModifier = (fields: Fields<"modifier.push">) =>
  send({ ...fields, type: "modifier.push" });

export async function runShortcut(key: string): Promise<Done> {
  const command = stored("shortcuts")?.[key];
  return command ? send(command as Command) : complain(say("shortcutElsewhere"));
}

/** Every user can read every macro, so a secret one keeps its name and command in this browser. */
export async function macroFor({ name, command }: { name: string; command: Command }) {
  const api = 'game.modules.get("rollwire").api';
  // A saved public roll follows the chat menu, as it does on the sheet.
  if (command.type === "roll" && command.visibility === "public") delete command.visibility;
  // A preset goes to whichever tokens are selected when it is used.
  if (command.type === "modifier.push" && command.covers === "party") delete command.covers;
  if (!isSecret(command)) return { name, command: `${api}.send(${JSON.stringify(command)});` };
  const key = randomKey();
  const shortcuts = { ...stored("shortcuts"), [key]: command };
  await store("shortcuts", shortcuts);
  const cover = say("secretMacro", { number: String(Object.keys(shortcuts).length) });
  notify(say("secretMacroMade", { name, cover }));
  return { name: cover, command: `${api}.runShortcut("${key}");` };
}

function isSecret(command: Command): boolean {
  if (command.type === "modifier.push") return Boolean(command.hidden);
  if (command.type !== "roll") return true;
  const character = seating.table?.records.find("character", command.character);
  return !character?.owner || command.visibility !== undefined;
}
