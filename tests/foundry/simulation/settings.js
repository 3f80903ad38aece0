/** Settings, keybindings and translations. */

import { ApplicationV2 } from "./applications.js";
import { changes, collection, isVersion13, write } from "./store.js";
import { checkKeys, fault, Hooks, strict } from "./strict.js";

export const MODE_KEY = isVersion13 ? "rollMode" : "messageMode";
export const MODES = isVersion13
  ? { Public: "publicroll", GM: "gmroll", Blind: "blindroll", Self: "selfroll" }
  : { Public: "public", GM: "gm", Blind: "blind", Self: "self", "In character": "ic" };

const configs = {
  [`core.${MODE_KEY}`]: { scope: "client", default: MODES.Public },
  "core.time": {
    scope: "world",
    default: 0,
    onChange: (time) => Hooks.callAll("updateWorldTime", time),
  },
};
export const menus = [];
export const bindings = [];
export const words = {};

const configOf = (key) => configs[key] ?? fault(`${key} is not a registered setting`);

export const settings = strict("game.settings", {
  register(namespace, name, config) {
    checkKeys(
      "register",
      config,
      "name hint config choices onChange requiresReload",
      "scope type default",
    );
    configs[`${namespace}.${name}`] = config;
  },
  registerMenu(_namespace, _name, menu) {
    checkKeys("registerMenu", menu, "", "name label hint icon type restricted");
    if (!(menu.type.prototype instanceof ApplicationV2)) fault("A menu's type is an application");
    menus.push(menu);
  },
  get(namespace, name) {
    const key = `${namespace}.${name}`;
    const config = configOf(key);
    const isLocal = config.scope === "client";
    const json = isLocal ? localStorage.getItem(key) : collection("Setting").get(key)?.value;
    return json ? JSON.parse(json) : config.default;
  },
  async set(namespace, name, value) {
    const key = `${namespace}.${name}`;
    const config = configOf(key);
    const json = JSON.stringify(value);
    if (config.scope !== "client") return write("Setting", "create", { _id: key, value: json });
    localStorage.setItem(key, json);
    config.onChange?.(value);
    Hooks.callAll("clientSettingChanged", key, value, {});
  },
});

changes.addEventListener("change", ({ detail: { kind, source } }) => {
  if (kind === "Setting") configs[source._id].onChange?.(JSON.parse(source.value));
});

export const keybindings = strict("game.keybindings", {
  register(_namespace, _name, binding) {
    checkKeys("keybindings.register", binding, "hint editable onUp restricted", "name onDown");
    if (game.ready) fault("Keybindings cannot be registered after init");
    i18n.localize(binding.name);
    bindings.push(binding);
  },
});

export const i18n = strict("game.i18n", {
  localize: (key) =>
    key.split(".").reduce((part, name) => part?.[name], words) ?? fault(`${key} is not translated`),
  format: (key, data) =>
    i18n
      .localize(key)
      .replace(/{(\w+)}/g, (_, name) => data[name] ?? fault(`${key} needs ${name}`)),
});
