/** A stand-in for a Foundry client, version 13 or 14, which loads the module from its zip. */

import {
  Actor,
  CONFIG,
  DEFAULT_TOKEN,
  moduleTypes,
  NumberField,
  SchemaField,
  TypeDataModel,
} from "./actors.js";
import { ActorSheetV2, ApplicationV2, DocumentSheetConfig, notifications } from "./applications.js";
import { controlled } from "./board.js";
import { Combat } from "./combat.js";
import { ChatMessage, currentUser, Macro, mishaps, Roll } from "./documents.js";
import { drawInterface, enableDiceSoNice, enrich, hotbar, observed } from "./interface.js";
import { i18n, keybindings, settings, words } from "./settings.js";
import { collection, diffObject, listen, load, randomID, world } from "./store.js";
import { checkKeys, element, fault, faults, Hooks, strict } from "./strict.js";

const GRID = 100;

window.simulation = { faults, mishaps, hotbar, enableDiceSoNice, enrich, ...observed };
load();

const fileOf = (path) => `modules/rollwire/${path}`;
const manifest = await (await fetch(fileOf("module.json"))).json();
const module = strict("Module", { version: manifest.version, api: undefined });
checkKeys(
  "The manifest",
  manifest,
  "description authors esmodules styles languages manifest download relationships socket documentTypes",
  "id title version compatibility",
);

for (const type in manifest.documentTypes?.Actor) moduleTypes.push(`${manifest.id}.${type}`);

/** Plain objects all the way down become strict namespaces. */
function namespace(name, members) {
  const parts = Object.entries(members).map(([key, member]) => {
    const isPlain = Object.getPrototypeOf(member) === Object.prototype;
    return [key, isPlain ? namespace(`${name}.${key}`, member) : member];
  });
  return strict(name, Object.fromEntries(parts));
}

/** One that the server refuses resolves with false. */
async function upload(source, folder, file, _body, options) {
  checkKeys("An upload", options, "notify");
  if (source !== "data" || folder !== "worlds/simulated") fault(`There is no folder ${folder}`);
  const path = `${folder}/${file.name}`;
  const isKept = await (await fetch(path, { method: "PUT", body: file })).json();
  return isKept && { status: "success", path, message: "" };
}

Object.assign(window, {
  Hooks,
  Actor: strict("Actor", Actor),
  ChatMessage: strict("ChatMessage", ChatMessage),
  CONFIG,
  CONST: namespace("CONST", {
    DEFAULT_TOKEN,
    DOCUMENT_OWNERSHIP_LEVELS: { NONE: 0, OWNER: 3 },
    TOKEN_DISPLAY_MODES: { HOVER: 30, OWNER_HOVER: 20, ALWAYS: 50 },
    TOKEN_DISPOSITIONS: { HOSTILE: -1, FRIENDLY: 1 },
  }),
  Combat: strict("Combat", Combat),
  Macro: strict("Macro", Macro),
  ui: strict("ui", { notifications }),
  canvas: namespace("canvas", {
    tokens: { controlled },
    scene: collection("Scene").get("scene"),
    grid: { getTopLeftPoint: ({ x, y }) => ({ x: x - (x % GRID), y: y - (y % GRID) }) },
  }),
  foundry: namespace("foundry", {
    abstract: { TypeDataModel },
    audio: { AudioHelper: { play: ({ src }, toOthers) => observed.sounds.push([src, toOthers]) } },
    data: { fields: { NumberField, SchemaField } },
    applications: {
      ux: {
        TextEditor: {
          implementation: { enrichHTML: async (text) => (await enrich(text)).innerHTML },
        },
      },
      api: { ApplicationV2 },
      sheets: { ActorSheetV2 },
      apps: { DocumentSheetConfig, FilePicker: { implementation: { upload } } },
    },
    dice: { Roll },
    helpers: { interaction: { KeyboardManager: { MODIFIER_KEYS: { SHIFT: "Shift" } } } },
    utils: { randomID, diffObject, isEmpty: (object) => !Object.keys(object).length },
  }),
  game: strict("game", {
    ready: false,
    dice3d: undefined,
    version: `${world.generation}.350`,
    system: strict("game.system", { id: "simulated", version: "1.0" }),
    world: strict("game.world", { id: "simulated" }),
    release: strict("game.release", { generation: world.generation }),
    modules: strict("game.modules", { get: (id) => (id === manifest.id ? module : undefined) }),
    time: strict("game.time", {
      get worldTime() {
        return settings.get("core", "time");
      },
      set: (time) => settings.set("core", "time", time),
    }),
    user: currentUser(),
    users: collection("User"),
    actors: collection("Actor"),
    scenes: collection("Scene"),
    combats: collection("Combat"),
    macros: collection("Macro"),
    messages: collection("ChatMessage"),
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
listen().catch((error) => error instanceof TypeError || reportError(error));
