/** What a chat command, a macro or a control can do. */

import type { Table } from "../../web/connection/table";
import {
  type Command,
  type CommandResult,
  type Entry,
  hasVisibility,
  refused,
} from "../../web/connection/wire";
import type { Answers, Commands, RollIn } from "../../web/generated/protocol";
import { planOf, pointedAtWith } from "../../web/sheet/drafts";
import { assignedCharacter } from "./adapter/actors";
import { notify, WARNING } from "./adapter/interface";
import { selection } from "./adapter/scenes";
import { randomKey, store, stored, translate } from "./adapter/world";
import { client } from "./client";
import { picked } from "./windows";

type Fields<Type extends keyof Commands> = Partial<Commands[Type]>;

function refuseWithWarning(message: string): CommandResult {
  notify(message, WARNING);
  return refused("refused", message);
}

/**
 * Who rolls: the first that this seat controls of the selected tokens' characters, the user's
 * assigned character, the open sheet's character, and the seat's only character.
 */
function rollingCharacter(table: Table): string | undefined {
  // With secrets hidden a GM has no record of a foe, but rolls for it all the same.
  const [selected] = selection().characters;
  if (table.isGm && table.discreet && selected) return selected;
  const own = table.records.all("character").filter((each) => table.controls(each));
  const only = own.length === 1 && !table.discreet ? own[0]?.id : undefined;
  const candidates = [...selection().characters, assignedCharacter(), picked.character, only];
  return candidates.find((id) => own.some((each) => each.id === id));
}

/** As the sheet would aim it. Undefined if one of the targets cannot be rolled against. */
async function aimedAtTargets(table: Table, roll: RollIn): Promise<RollIn | undefined> {
  const { character, request } = roll;
  const isMeant = ({ name }: { name: string }) => name.toLowerCase() === roll.primary.toLowerCase();
  const primary = table.records.all("ability", character).find(isMeant)?.id ?? roll.primary;
  const aimedAt = pointedAtWith(table, primary);
  if (!aimedAt.length) return roll;
  const pointedAt = aimedAt.filter((id) => id !== character);
  const known = await table.query<Answers["fight.targets"]>({ type: "fight.targets", character });
  // While secrets are hidden, the server does not say whom a foe can aim at.
  if (!known.ok) return request ? roll : { ...roll, targets: pointedAt };
  const plan = planOf(table, character, { primary, request }, known.preview.targets);
  if (plan.request) return roll;
  const { targets = [], harmless } = plan.choices;
  const isWhole = pointedAt.every((id) => targets.includes(id));
  return isWhole ? { ...roll, targets, harmless: roll.harmless || harmless } : undefined;
}

export function warnIfHeldUp(): void {
  if (client.status.state === "reconnecting") notify(translate("heldUp"));
}

/** Sends any command. Who rolls, at whom, who sees it, and whom a modifier is for are filled in. */
export async function send(given: { type: string }): Promise<CommandResult> {
  const { table, status } = client;
  if (!table?.seatId) return refuseWithWarning(status.words);
  let command = given as Command;
  if (command.type === "roll" && !command.character) {
    const character = rollingCharacter(table);
    if (!character) return refuseWithWarning(translate("whoRolls"));
    command = { ...command, character };
  }
  if (command.type === "roll" && !command.targets?.length && table.pointedAt().length) {
    const aimed = await aimedAtTargets(table, command);
    if (!aimed) return refuseWithWarning(translate("targetUnseen"));
    command = aimed;
  }
  if (hasVisibility(command)) {
    command = { ...command, visibility: command.visibility ?? table.defaultVisibility() };
  }
  if (command.type === "modifier.push" && !command.characters?.length && !command.covers) {
    const { characters, isUnlinked } = selection();
    if (isUnlinked) return refuseWithWarning(translate("tokensUnlinked"));
    command = characters.length ? { ...command, characters } : { ...command, covers: "party" };
  }
  warnIfHeldUp();
  const answer = await table.send(command);
  if (answer.ok) confirm(table, answer.entry);
  else refuseWithWarning(answer.error.message);
  return answer;
}

/** Says that a command was done, unless its card will. */
function confirm(table: Table, { roll, plain, message, notices }: Entry): void {
  if (roll || plain || message) return;
  if (notices) notify(notices.join(" "));
  else if (table.discreet) notify(translate("doneInSecret"));
}

export const roll = (fields: Fields<"roll">) => send({ ...fields, type: "roll" });
export const pushModifier = (fields: Fields<"modifier.push">) =>
  send({ ...fields, type: "modifier.push" });

export async function runShortcut(key: string): Promise<CommandResult> {
  const command = stored("shortcuts")?.[key];
  return command ? send(command as Command) : refuseWithWarning(translate("shortcutElsewhere"));
}

/**
 * Every Foundry user can read every macro. So a secret command and its name stay in this browser's
 * settings, and the macro holds only a key to them.
 */
export async function macroFor({ name, command }: { name: string; command: Command }) {
  const api = 'game.modules.get("rollwire").api';
  // With no visibility of its own, the macro follows Foundry's visibility menu, as the sheet does.
  if (command.type === "roll" && command.visibility === "public") delete command.visibility;
  // With no targets of its own, the macro modifies whichever tokens are selected when it is run.
  if (command.type === "modifier.push" && command.covers === "party") delete command.covers;
  if (!isSecret(command)) return { name, command: `${api}.send(${JSON.stringify(command)});` };
  const key = randomKey();
  const shortcuts = { ...stored("shortcuts"), [key]: command };
  await store("shortcuts", shortcuts);
  const cover = translate("secretMacro", { number: String(Object.keys(shortcuts).length) });
  notify(translate("secretMacroMade", { name, cover }));
  return { name: cover, command: `${api}.runShortcut("${key}");` };
}

function isSecret(command: Command): boolean {
  if (command.type === "modifier.push") return Boolean(command.hidden);
  if (command.type !== "roll") return true;
  const character = client.table?.records.find("character", command.character);
  return !character?.owner || command.visibility !== undefined;
}
