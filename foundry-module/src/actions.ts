/** What a chat command, a macro or a control can do. */

import { askBeforeLeaving } from "../../web/connection/leaving";
import type { Table } from "../../web/connection/table";
import { type Command, type CommandResult, type Entry, refused } from "../../web/connection/wire";
import type { Commands } from "../../web/generated/protocol";
import { StoredValue } from "../../web/kit/stored";
import { notify, WARNING } from "./adapter/interface";
import { randomKey, store, stored, translate } from "./adapter/world";
import { client } from "./client";
import { isGone } from "./figures";
import { filledIn, type Moment, thisMoment } from "./moment";

type Fields<Type extends keyof Commands> = Partial<Commands[Type]>;

function refuseWithWarning(message: string): CommandResult {
  notify(message, WARNING);
  return refused("refused", message);
}

export function sayIfHeldUp(words: "heldUp" | "heldUpUnlessReloaded" = "heldUp"): void {
  if (client.status.state === "reconnecting") notify(translate(words));
}

/** The command that is meant, the words that refuse it, or nothing if there is none to send. */
type Meaning = Command | string | undefined;

/** Some commands take a question to the server before they are ready, and no other may overtake them. */
let lastReadied: Promise<unknown> = Promise.resolve();

/** How many are not ready yet. Until it is, a command cannot be kept through a reload. */
const unready = ({ tableId, seatId }: Table) =>
  new StoredValue<number>("sessionStorage", `unready:${tableId}:${seatId}`);

function countUntilReady(table: Table, readied: Promise<unknown>): void {
  const count = unready(table);
  const add = (more: number) => count.set(Math.max((count.get() ?? 0) + more, 0) || undefined);
  add(1);
  void Promise.allSettled([readied]).then(() => add(-1));
}

export function warnOfLostLines(table: Table): void {
  const count = unready(table);
  if (count.get()) notify(translate("linesLost", { count: String(count.get()) }), WARNING);
  count.set(undefined);
}

/** Sends what `read` makes of it, as of this moment, after all that was given earlier. */
export async function sendAsMeant(
  read: (table: Table, moment: Moment) => Meaning | Promise<Meaning>,
): Promise<CommandResult> {
  const { table, status } = client;
  if (!table?.seatId) return refuseWithWarning(translate("notSent", { why: status.words }));
  const moment = thisMoment(table);
  const ready = async () => {
    const meant = await read(table, moment);
    return typeof meant === "object" ? filledIn(table, meant, moment) : meant;
  };
  const readied = lastReadied.then(ready, ready);
  lastReadied = readied;
  countUntilReady(table, readied);
  if (status.state === "reconnecting") askBeforeLeaving(readied);
  sayIfHeldUp("heldUpUnlessReloaded");
  const command = await readied;
  if (!command) return refused("refused", "");
  if (typeof command === "string") return refuseWithWarning(command);
  const answer = await table.send(command);
  if (answer.ok) confirm(table, answer.entry);
  else
    refuseWithWarning(
      isForAGoneToken(command, moment) ? translate("tokenOutlived") : answer.error.message,
    );
  return answer;
}

/** The server's refusal would not say that it is the selection that is at fault. */
function isForAGoneToken(command: Command, { selected }: Moment): boolean {
  const { character, characters = [] } = command as { character?: string; characters?: string[] };
  return selected.characters.some((id) => isGone(id) && [character, ...characters].includes(id));
}

export const send = (given: { type: string }) => sendAsMeant(() => given as Command);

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
