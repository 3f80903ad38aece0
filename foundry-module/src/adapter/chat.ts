/** Foundry's chat log, its input and its visibility menu. */

import type { Face } from "../../../web/generated/protocol";
import { actorFor } from "./actors";
import { tokenOf } from "./scenes";
import type { CardFlags } from "./storage";
import { isVersion13 } from "./world";

export interface ChatCard {
  flags: CardFlags;
  html: string;
  alias: string;
  character?: string;
  user?: string;
  dice?: Face[];
}

/** The visibility menu, in version 14's words: "public", "ic", "gm", "blind" or "self". */
export function chatMode(): string {
  if (!isVersion13()) return game.settings.get("core", "messageMode");
  return String(game.settings.get("core", "rollMode")).replace(/roll$/, "");
}

export function onChatMode(react: () => void): void {
  Hooks.on("clientSettingChanged", (key) => {
    if (key === "core.rollMode" || key === "core.messageMode") react();
  });
}

/** `take` returns true for a line that is ours. */
export function onChatInput(take: (line: string) => boolean): void {
  Hooks.on("chatMessage", (_log, message) => {
    // Version 14 hands over the editor's HTML.
    const line = isVersion13()
      ? message
      : new DOMParser().parseFromString(message, "text/html").body.textContent;
    return take(line.replace(/\s+/g, " ").trim()) ? false : undefined;
  });
}

function findCard(fits: (flags: Partial<CardFlags>) => boolean | undefined) {
  return game.messages.contents.findLast(({ flags }) => flags.rollwire && fits(flags.rollwire));
}

const cardOf = (table: string, seq: number) =>
  findCard((flags) => flags.table === table && flags.entries?.includes(seq));

/** `react` is given the content of each of our cards, each time that Foundry draws it. */
export function onCardDrawn(react: (flags: CardFlags, content: Element) => void): void {
  Hooks.on("renderChatMessageHTML", ({ flags }, html) => {
    const content = html.querySelector(".message-content");
    if (flags.rollwire && content) react(flags.rollwire as CardFlags, content);
  });
}

export const hasDiceSoNice = () => game.dice3d !== undefined;

export async function throwHere(dice: Face[]): Promise<void> {
  const roll = evaluatedRoll(dice);
  if (roll) await game.dice3d?.showForRoll(roll, game.user, false);
}

export function soundDiceHere(): void {
  void foundry.audio.AudioHelper.play({ src: CONFIG.sounds.dice }, false);
}

export async function cardsDiceLanded(table: string, seq: number): Promise<void> {
  while (!cardOf(table, seq)) {
    await new Promise((resolve) => Hooks.once("createChatMessage", resolve));
  }
  await game.dice3d?.waitFor3DAnimationByMessageID(cardOf(table, seq)?.id ?? "");
}

export function mayRewriteCard(table: string, seq: number): boolean {
  const card = cardOf(table, seq);
  return card !== undefined && (card.isAuthor || game.user.isGM);
}

/** The heading too, since a card that is reworked names its character as it is called now. */
export async function rewriteCard({ flags, html, alias }: ChatCard): Promise<void> {
  const card = findCard(({ key }) => key === flags.key);
  await card?.update({ content: html, speaker: { alias }, flags: { rollwire: flags } });
}

function resultOf({ face = 0, counts, exploded, rerolled, success }: Face) {
  const discarded = (!counts && !rerolled) || undefined;
  const count = success === undefined ? undefined : Number(success);
  return { result: face, active: counts !== 0, discarded, exploded, rerolled, success, count };
}

/**
 * The server's dice as an evaluated Foundry Roll, which 3D dice modules animate. Undefined if
 * Foundry rejects the data, and the card is then posted without it.
 */
export function evaluatedRoll(dice: Face[]) {
  const settled = { evaluated: true, options: {} };
  const groups = [...new Set(dice.map(({ sides }) => sides))].map((faces) => {
    const alike = dice.filter(({ sides }) => sides === faces);
    // Foundry's `number` leaves out the dice that an explosion or a reroll added.
    const number = alike.filter(({ exploded, rerolled }) => !exploded && !rerolled).length;
    return { class: "Die", number, faces, modifiers: [], results: alike.map(resultOf), ...settled };
  });
  const counted = groups.flatMap(({ results }) => results).filter(({ active }) => active);
  const plus = { class: "OperatorTerm", operator: "+", ...settled };
  const data = {
    class: "Roll",
    formula: groups.map((group) => `${group.number}d${group.faces}`).join(" + "),
    terms: groups.flatMap((group) => [plus, group]).slice(1),
    total: counted.reduce((sum, { count, result }) => sum + (count ?? result), 0),
    dice: [],
    ...settled,
  };
  try {
    // The typings describe an older form than the one that `Roll#toJSON` writes.
    return foundry.dice.Roll.fromData(data as unknown as Roll.Data);
  } catch (error) {
    console.warn("Rollwire: Foundry refused the server's dice.", error);
    return undefined;
  }
}

/** Resolves with whether Foundry now holds the card. */
export async function postCard(message: ChatCard): Promise<boolean> {
  const isPosted = () => findCard(({ key }) => key === message.flags.key) !== undefined;
  const { alias, character, dice } = message;
  const actor = character && (tokenOf(character)?.actor ?? actorFor({ character }));
  const roll = dice && evaluatedRoll(dice);
  const data = {
    // Only a GM may write in another user's name.
    author: (game.user.isGM && message.user) || game.user.id,
    speaker: actor ? ChatMessage.getSpeaker({ actor, alias }) : { alias },
    content: message.html,
    // Foundry plays it for each user at their own volume, and Dice So Nice puts its own in its place.
    sound: dice && CONFIG.sounds.dice,
    flags: { rollwire: message.flags },
  };
  // With no mode given, the posting user's own menu would decide who sees the card.
  const mode = isVersion13() ? { rollMode: "publicroll" as const } : { messageMode: "public" };
  // If two tabs post the same card, the shared id makes Foundry store it only once. A message that
  // Foundry refuses may resolve empty, and is tried again without the id and the dice.
  for (const extra of [{ _id: message.flags.key, rolls: roll ? [roll] : [] }, {}]) {
    if (isPosted()) break;
    const options = { ...mode, keepId: "_id" in extra };
    await ChatMessage.create({ ...data, ...extra }, options).catch(console.warn);
  }
  return isPosted();
}
