/** A stand-in for a Foundry client, version 13 or 14, which loads the module from its zip. */

import { ActorSheetV2, ApplicationV2, DocumentSheetConfig, notifications } from "./applications.js";
import * as documents from "./documents.js";
import { controlled, drawInterface, hotbar, observed } from "./interface.js";
import { i18n, keybindings, settings, words } from "./settings.js";
import { checkKeys, element, faults, Hooks, strict } from "./strict.js";

const { Actor, ChatMessage, Macro, Roll, collections, mishaps, randomID, world } = documents;
window.simulation = { faults, mishaps, hotbar, ...observed };

const fileOf = (path) => `modules/rollwire/${path}`;
const manifest = await (await fetch(fileOf("module.json"))).json();
const module = strict("Module", { version: manifest.version, api: undefined });
checkKeys(
  "The manifest",
  manifest,
  "description authors esmodules styles languages manifest download relationships socket",
  "id title version compatibility",
);

/** Plain objects all the way down become strict namespaces. */
function namespace(name, members) {
  const parts = Object.entries(members).map(([key, member]) => {
    const isPlain = Object.getPrototypeOf(member) === Object.prototype;
    return [key, isPlain ? namespace(`${name}.${key}`, member) : member];
  });
  return strict(name, Object.fromEntries(parts));
}

Object.assign(window, {
  Hooks,
  Actor: strict("Actor", Actor),
  ChatMessage: strict("ChatMessage", ChatMessage),
  Macro: strict("Macro", Macro),
  ui: strict("ui", { notifications }),
  canvas: namespace("canvas", { tokens: { controlled } }),
  foundry: namespace("foundry", {
    applications: {
      api: { ApplicationV2 },
      sheets: { ActorSheetV2 },
      apps: { DocumentSheetConfig },
    },
    dice: { Roll },
    helpers: { interaction: { KeyboardManager: { MODIFIER_KEYS: { SHIFT: "Shift" } } } },
    utils: { randomID },
  }),
  game: strict("game", {
    ready: false,
    release: strict("game.release", { generation: world.generation }),
    modules: strict("game.modules", { get: (id) => (id === manifest.id ? module : undefined) }),
    time: strict("game.time", {
      get worldTime() {
        return settings.get("core", "time");
      },
      set: (time) => settings.set("core", "time", time),
    }),
    user: documents.currentUser(),
    users: collections.User,
    actors: collections.Actor,
    macros: collections.Macro,
    messages: collections.ChatMessage,
    settings,
    keybindings,
    i18n,
  }),
});

for (const { src } of manifest.styles) {
  document.head.append(element("link", { rel: "stylesheet", href: fileOf(src) }));
}
for (const path of manifest.esmodules) await import(`./${fileOf(path)}`);
Object.assign(words, await (await fetch(fileOf(manifest.languages[0].path))).json());
Hooks.callAll("init");
drawInterface();
game.ready = true;
Hooks.callAll("ready");
// Closing the page ends this.
documents.listen().catch((error) => error instanceof TypeError || reportError(error));
