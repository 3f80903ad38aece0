/** The parts of Foundry's screen that the module joins: chat, controls, hotbar and keys. */

import { CONFIG } from "./actors.js";
import { drawBoard, drawTokens, pressTokenKey } from "./board.js";
import { drawTracker } from "./combat.js";
import { currentUser } from "./documents.js";
import { bindings, MODE_KEY, MODES, menus } from "./settings.js";
import { changes, isVersion13 } from "./store.js";
import { button, checkKeys, element, fault, Hooks, strict } from "./strict.js";

export const hotbar = strict("Hotbar", { locked: false });
/** Dice shown in 3D, sounds asked for, the keys that reached Foundry, and lines nobody took. */
export const observed = { animated: [], sounds: [], keys: [], untaken: [] };

const part = (id) => document.getElementById(id);
const mayUse = (restricted) => !restricted || currentUser().isGM;

export function drawInterface() {
  drawControls();
  drawChatInput();
  drawHotbar();
  drawBoard();
  drawTracker(part("tracker"));
  for (const message of game.messages) drawMessage(message);
  Hooks.callAll("renderPlayers", {}, part("players"));
  changes.addEventListener("change", ({ detail: { kind, action, changed, document } }) => {
    if (kind === "User" && "active" in changed) Hooks.callAll("userConnected", document);
    if (/Actor|Token|Effect|Combat/.test(kind)) {
      drawTokens();
      drawTracker(part("tracker"));
    }
    if (kind !== "ChatMessage") return;
    if (action === "delete") part(document.id).remove();
    else drawMessage(document);
    if (action === "create") observed.animated.push(...document.rolls.map(facesOf));
  });
  for (const type of ["keydown", "keyup"]) window.addEventListener(type, pressKey);
  // Foundry keeps a dropped file from taking the place of the game.
  document.addEventListener("drop", (event) => event.preventDefault());
  document.addEventListener("dragstart", (event) => {
    if (event.target.getAttribute("draggable") !== "true") event.preventDefault();
  });
}

/** Dice So Nice, whose dice roll until a test calls `land`. */
export function enableDiceSoNice() {
  const rolling = [];
  const untilLanded = () => new Promise((resolve) => rolling.push(resolve));
  game.dice3d = strict("game.dice3d", {
    waitFor3DAnimationByMessageID: (id) => (game.messages.has(id) ? untilLanded() : true),
    showForRoll(roll, _user, synchronize) {
      if (synchronize) fault("These dice would be shown to everyone");
      observed.animated.push(facesOf(roll.toJSON()));
      return untilLanded();
    },
  });
  return { rolling, land: () => rolling.splice(0).map((resolve) => resolve(true)) };
}

/** As for a journal's page. Foundry calls `onRender` only for an enricher that has an id. */
export async function enrich(text) {
  const page = element("p", {}, text);
  for (const { id, pattern, enricher, onRender } of CONFIG.TextEditor.enrichers) {
    const whole = page.firstChild;
    for (const match of [...whole.data.matchAll(pattern)].reverse()) {
      const html = (await enricher(match, {})).outerHTML;
      const content = element("enriched-content", { innerHTML: html });
      whole.splitText(match.index + match[0].length);
      whole.splitText(match.index).replaceWith(content);
      if (id) onRender(content);
    }
  }
  return page;
}

const facesOf = (roll) => roll.terms.flatMap((term) => term.results ?? []).map((die) => die.result);

function drawControls() {
  const controls = { tokens: { tools: {} } };
  Hooks.callAll("getSceneControlButtons", controls);
  for (const tool of Object.values(controls.tokens.tools)) {
    checkKeys("A scene control", tool, "button visible onChange", "name title icon order");
    const press = (event) => tool.onChange(event, true);
    if (tool.visible) part("controls").append(button(game.i18n.localize(tool.title), press));
  }
  for (const menu of menus.filter(({ restricted }) => mayUse(restricted))) {
    const press = () => new menu.type().render(true);
    part("settings").append(button(game.i18n.localize(menu.label), press));
  }
}

function drawChatInput() {
  const menu = part("chat-mode");
  for (const [label, value] of Object.entries(MODES)) menu.append(new Option(label, value));
  menu.onchange = () => game.settings.set("core", MODE_KEY, menu.value);
  part("chat-input").onkeydown = ({ key, target }) => {
    if (key !== "Enter") return;
    const html = element("p", {}, target.value.replace(/ {2}/g, " \u00a0")).outerHTML;
    const message = isVersion13 ? target.value : html;
    if (Hooks.call("chatMessage", {}, message, {})) observed.untaken.push(target.value);
    target.value = "";
  };
}

function drawMessage(message) {
  const { id, speaker, content } = message;
  const body = element("div", { className: "message-content", innerHTML: content });
  const walker = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode;
    text.data = text.data.replace(/\[\[.*?]]|@\w+\[.*?]|https?:\/\/\S+/g, "(enriched)");
  }
  const card = element(
    "li",
    { id, className: "chat-message" },
    element("h4", {}, speaker.alias ?? ""),
    body,
  );
  Hooks.callAll("renderChatMessageHTML", message, card, {});
  if (part(id)) part(id).replaceWith(card);
  else part("chat-log").append(card);
}

function drawHotbar() {
  for (const slot of ["1", "2", "3"]) {
    const macro = () => game.macros.get(currentUser().hotbar[slot]);
    const place = button(`Slot ${slot}`, () => new Function(macro().command)());
    place.ondragover = (event) => event.preventDefault();
    place.ondrop = ({ dataTransfer }) =>
      Hooks.call("hotbarDrop", hotbar, JSON.parse(dataTransfer.getData("text/plain")), slot);
    part("hotbar").append(place);
  }
}

/** Foundry tells that someone is typing from `activeElement`, which stops at a shadow root's host. */
function pressKey(event) {
  if (document.activeElement.matches("input, select, textarea, [data-keyboard-focus=true]")) return;
  observed.keys.push(`${event.type} ${event.code}`);
  if (event.type === "keyup") return;
  if (event.key === "Escape") {
    for (const close of document.querySelectorAll(".window-header button")) close.click();
  }
  pressTokenKey(event);
  for (const { editable, restricted, onDown } of bindings) {
    const fits = ({ key, modifiers }) =>
      key === event.code && modifiers.every((modifier) => event.getModifierState(modifier));
    if (mayUse(restricted) && editable.some(fits)) onDown();
  }
}
