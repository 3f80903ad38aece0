/** Foundry's settings, users, actors, time and translations. */

import { Signal } from "../../../web/connection/signal";
import type words from "../../lang/en.json";
import { MODULE, type StoredSettings, type UserFlags } from "./storage";

export type TranslationKey = keyof typeof words.ROLLWIRE;

// World settings, flags and messages all reach every client. Only "client" scope is private.
const SCOPES = {
  link: "world",
  clockOffset: "world",
  clockProgress: "world",
  linksByHand: "world",
  tokens: "client",
  shortcuts: "client",
} as const;

const WATCHED = [
  "createActor",
  "updateActor",
  "deleteActor",
  "controlToken",
  "userConnected",
  "updateUser",
] as const;

/** A setting, an actor, a user or the selection has changed. */
export const worldChanged = new Signal();

export const translate = (word: TranslationKey, data: Record<string, string> = {}) =>
  game.i18n.format(`ROLLWIRE.${word}`, data);
export const randomKey = () => foundry.utils.randomID();
export const moduleVersion = () => game.modules.get(MODULE).version;
export const isVersion13 = () => game.release.generation < 14;
export const foundryVersion = () => `${game.version}, ${game.system.id} ${game.system.version}`;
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

export const seatClaimedBy = (user: string) => game.users.get(user)?.flags.rollwire?.seat?.id;

export const worldTime = () => Math.floor(game.time.worldTime);
export const onWorldTime = (react: () => void) => Hooks.on("updateWorldTime", react);
