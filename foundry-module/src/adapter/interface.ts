/** Foundry's windows, controls, hotbar and notifications. */

import { characterOf } from "./actors";
import { ACTOR_TYPE, MODULE } from "./storage";
import { type TranslationKey, translate } from "./world";

/** Draws a view in a window's content, and returns the function that removes it. */
export type Mount = (content: HTMLElement) => () => void;

export interface Tool {
  name: TranslationKey;
  icon: string;
  gmOnly?: boolean;
  /** On a token's HUD, it is given the token's character. */
  use(character?: string): void;
}

type Frame = foundry.applications.api.ApplicationV2.Any;

const { ApplicationV2 } = foundry.applications.api;
const FRAME = { classes: ["rollwire-window"], window: { resizable: true } };

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
) {
  return Object.assign(document.createElement(tag), properties);
}

/** Gives the keyboard to the view that is mounted there, unless it has it already. */
export function focusView(content: HTMLElement): void {
  const shadow = content.querySelector(".rollwire-host")?.shadowRoot;
  const view = shadow?.querySelector<HTMLElement>(".rollwire");
  if (!view || shadow?.activeElement) return;
  view.tabIndex = -1;
  view.addEventListener("blur", () => view.removeAttribute("tabindex"), { once: true });
  view.focus({ preventScroll: true });
}

/** True during a keybinding. A window that opens in any other way leaves the keyboard where it is. */
let isByKey = false;

/**
 * Foundry renders a window again on many changes. The views update themselves, so they are mounted
 * only once.
 */
function mountOnce(frame: Frame, content: HTMLElement, mount: Mount) {
  if (content.querySelector(".rollwire-host")) return;
  frame.addEventListener("close", mount(content), { once: true });
}

export function windowOpener(
  name: TranslationKey,
  width: number,
  height: number,
  mount: Mount,
): () => void {
  class RollwireWindow extends ApplicationV2 {
    static override DEFAULT_OPTIONS = {
      ...FRAME,
      id: `rollwire-${name}`,
      window: { ...FRAME.window, title: `ROLLWIRE.${name}`, icon: "fa-solid fa-dice-d10" },
      position: { width, height },
    };

    protected override async _renderHTML() {}

    protected override _replaceHTML(_result: unknown, content: HTMLElement) {
      mountOnce(this, content, mount);
    }
  }
  let only: RollwireWindow | undefined;
  return () => {
    only ??= new RollwireWindow();
    const takesFocus = isByKey;
    void only.render({ force: true }).then((shown) => takesFocus && focusView(shown.element));
  };
}

export function registerSheet(mountFor: (character: string | undefined) => Mount): void {
  class RollwireSheet extends foundry.applications.sheets.ActorSheetV2 {
    static override DEFAULT_OPTIONS = { ...FRAME, position: { width: 800, height: 720 } };

    /** Foundry would use the actor's name, which may be the one that a disguise hides. */
    override get title() {
      return translate("sheet");
    }

    protected override async _renderHTML() {}

    protected override _replaceHTML(_result: unknown, content: HTMLElement) {
      mountOnce(this, content, mountFor(characterOf(this.actor)));
    }
  }
  const { DocumentSheetConfig } = foundry.applications.apps;
  const label = "ROLLWIRE.name";
  DocumentSheetConfig.registerSheet(Actor, MODULE, RollwireSheet, { label, canBeDefault: false });
  const ownType = { label, types: [ACTOR_TYPE], makeDefault: true };
  DocumentSheetConfig.registerSheet(Actor, MODULE, RollwireSheet, ownType);
}

/** A button in the module's settings. Foundry makes a new application for each press. */
export function addMenu({ name, icon, gmOnly = false, use }: Tool): void {
  class Opener extends ApplicationV2 {
    override async render() {
      use();
      return this;
    }
  }
  const label = `ROLLWIRE.${name}`;
  const menu = { name: label, label, hint: "", icon, type: Opener, restricted: gmOnly };
  game.settings.registerMenu(MODULE, name, menu);
}

export function addKeybinding({ name, gmOnly = false, use }: Tool, key: string): void {
  const { SHIFT } = foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS;
  game.keybindings.register(MODULE, name, {
    name: `ROLLWIRE.${name}`,
    editable: [{ key, modifiers: [SHIFT] }],
    restricted: gmOnly,
    onDown() {
      isByKey = true;
      try {
        use();
      } finally {
        isByKey = false;
      }
      return true;
    },
  });
}

export function addSceneControl({ name, icon, gmOnly, use }: Tool): void {
  Hooks.on("getSceneControlButtons", (controls) => {
    const tools = controls.tokens?.tools;
    if (!tools) return;
    tools[`rollwire-${name}`] = {
      name: `rollwire-${name}`,
      title: `ROLLWIRE.${name}`,
      icon,
      order: Object.keys(tools).length,
      button: true,
      visible: !gmOnly || game.user.isGM,
      onChange: () => use(),
    };
  });
}

/** A button on the HUD of each linked token. */
export function addToTokenHud({ name, icon, gmOnly, use }: Tool): void {
  Hooks.on("renderTokenHUD", (hud, html) => {
    const character = characterOf(hud.object?.actor);
    if (!character || (gmOnly && !game.user.isGM)) return;
    const button = element("button", {
      type: "button",
      className: "control-icon",
      title: translate(name),
    });
    button.onclick = () => use(character);
    button.append(element("i", { className: icon }));
    html.querySelector(".col.left")?.append(button);
  });
}

export function addToPlayerList(light: HTMLElement): void {
  Hooks.on("renderPlayers", (_list, html) => html.append(light));
}

interface NotifyOptions {
  kind?: "info" | "warning" | "error";
  onClick?(): void;
}

export const WARNING = { kind: "warning" } as const;

let notifications: ReturnType<typeof ui.notifications.notify>[] = [];

/** Those of the module that are on the screen, or waiting their turn. */
export function withdrawNotifications(): void {
  for (const each of notifications.splice(0)) ui.notifications.remove(each);
}

export function notify(text: string, { kind = "info", onClick }: NotifyOptions = {}) {
  // Foundry escapes what is passed in `format`.
  const options = { format: { text }, console: false };
  const shown = ui.notifications.notify("ROLLWIRE.notification", kind, options);
  notifications = [...notifications.filter((each) => ui.notifications.has(each)), shown];
  // A queued notification has no element yet, so the click is caught on the document.
  function clicked({ target }: Event) {
    if (shown.element?.contains(target as Node)) onClick?.();
    if (!ui.notifications.has(shown)) document.removeEventListener("click", clicked, true);
  }
  if (onClick) document.addEventListener("click", clicked, true);
}

/** `macroFor` turns what was dragged from one of our views into a macro's name and script. */
export function onHotbarDrop<Dropped>(
  macroFor: (dropped: Dropped) => Promise<{ name: string; command: string }>,
): void {
  async function assign(dropped: Dropped, slot: number) {
    if (!game.user.can("MACRO_SCRIPT")) return notify(translate("noScripts"), WARNING);
    const { name, command } = await macroFor(dropped);
    const macro =
      game.macros.find((each) => each.command === command && each.isAuthor) ??
      (await Macro.create({ name, command, type: "script", img: "icons/svg/d10-grey.svg" }));
    if (macro) await game.user.assignHotbarMacro(macro, slot);
  }
  Hooks.on("hotbarDrop", (hotbar, data, slot) => {
    if ((data as { type?: string }).type !== MODULE || !("command" in data)) return;
    // Foundry calls this hook even when the hotbar is locked.
    if (hotbar.locked) notify(translate("hotbarLocked"), WARNING);
    else void assign(data as Dropped, slot);
    return false;
  });
}
