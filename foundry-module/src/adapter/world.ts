/** Foundry's settings, users, actors, time and translations. */

import { Signal } from "../../../web/connection/signal";
import type words from "../../lang/en.json";
import { MODULE, type StoredSettings, type UserFlags } from "./storage";

export type TranslationKey = keyof typeof words.ROLLWIRE;

const SHEET_CLASS = `${MODULE}.RollwireSheet`;

// World settings, flags and messages all reach every client. Only "client" scope is private.
const SCOPES = {
  link: "world",
  clockOffset: "world",
  tokens: "client",
  shortcuts: "client",
} as const;

const WATCHED = [
  "createActor",
  "updateActor",
  "deleteActor",
  "controlToken",
  "targetToken",
  "userConnected",
  "updateUser",
] as const;

/** A setting, an actor, a user, the selection or the targets have changed. */
export const worldChanged = new Signal();

export const translate = (word: TranslationKey, data: Record<string, string> = {}) =>
  game.i18n.format(`ROLLWIRE.${word}`, data);
export const randomKey = () => foundry.utils.randomID();
export const moduleVersion = () => game.modules.get(MODULE).version;
export const onInit = (react: () => void) => Hooks.once("init", react);
export const onReady = (react: () => void) => Hooks.once("ready", react);

export function offerApi(api: object): void {
  game.modules.get(MODULE).api = api;
}

export function announce(hook: "ready" | "status" | "entry" | "roll", value: object): void {
  Hooks.callAll(`rollwire.${hook}`, value);
}

export function watchWorld(onLink: () => void): void {
  for (const key of Object.keys(SCOPES) as (keyof StoredSettings)[]) {
    game.settings.register(MODULE, key, {
      scope: SCOPES[key],
      config: false,
      type: Object,
      default: {},
      onChange: key === "link" ? onLink : () => worldChanged.emit(),
    });
  }
  for (const hook of WATCHED) Hooks.on(hook, () => worldChanged.emit());
}

export function stored<Key extends keyof StoredSettings>(
  key: Key,
): StoredSettings[Key] | undefined {
  const setting: keyof StoredSettings = key;
  return (game.settings.get(MODULE, setting) as { value?: StoredSettings[Key] }).value;
}

export async function store<Key extends keyof StoredSettings>(
  key: Key,
  value: StoredSettings[Key],
) {
  const setting: keyof StoredSettings = key;
  await game.settings.set(MODULE, setting, { value });
}

export function me() {
  const { id, name, isGM } = game.user;
  return { id, name, isGm: isGM, flags: game.user.flags.rollwire ?? {} };
}

export async function flagMe(flags: UserFlags): Promise<void> {
  await game.user.update({ flags: { rollwire: flags } });
}

export function userAt(table: string, seat: string | undefined): string | undefined {
  return game.users.find((user) => {
    const taken = user.flags.rollwire?.seat;
    return taken?.table === table && taken.id === seat;
  })?.id;
}

/** Those who are in the world now, with the seat that each says it has. */
export function playersPresent() {
  const present = game.users.filter((user) => user.active && !user.isGM);
  return present.map(({ id, name, flags }) => ({ id, name, flags: flags.rollwire ?? {} }));
}

export const worldTime = () => Math.floor(game.time.worldTime);
export const onWorldTime = (react: () => void) => Hooks.on("updateWorldTime", react);

export function characterOf(actor: Actor | null | undefined): string | undefined {
  const link = actor?.flags.rollwire?.link;
  return link && link.table === stored("link")?.table ? link.character : undefined;
}

export function actors() {
  return game.actors.map((actor) => ({
    id: actor.id,
    name: actor.name,
    character: characterOf(actor),
  }));
}

/** The characters of the selected tokens. `isUnlinked` when there are tokens, but none has one. */
export function selection() {
  const tokens = canvas.tokens?.controlled ?? [];
  const characters = [...new Set(tokens.flatMap((token) => characterOf(token.actor) ?? []))];
  return { characters, isUnlinked: tokens.length > 0 && characters.length === 0 };
}

export const assignedCharacter = () => characterOf(game.user.character);

/** A linked actor opens our sheet, under any game system. Unlinking gives it its own back. */
export async function linkActor(id: string, to?: { table: string; character: string }) {
  const actor = game.actors.get(id);
  if (!actor) return;
  const formerSheet = actor.flags.rollwire?.link?.formerSheet ?? actor.flags.core?.sheetClass ?? "";
  await actor.update({
    flags: {
      rollwire: { link: to ? { ...to, formerSheet } : null },
      core: { sheetClass: to ? SHEET_CLASS : formerSheet },
    },
  });
}
