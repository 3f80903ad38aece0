/** The parts of Foundry's screen that the module joins: chat, tokens, controls, hotbar and keys. */

import { changes, collections, currentUser, isVersion13 } from "./documents.js";
import { bindings, MODE_KEY, MODES, menus } from "./settings.js";
import { checkKeys, element, Hooks, strict } from "./strict.js";

export const controlled = [];
export const hotbar = strict("Hotbar", { locked: false });
/** What Dice So Nice would have shown, the keys that reached Foundry, and lines nobody took. */
export const observed = { animated: [], keys: [], untaken: [] };

const part = (id) => document.getElementById(id);
const button = (label, onclick) => element("button", { type: "button", onclick }, label);
const mayUse = (restricted) => !restricted || currentUser().isGM;

export function drawInterface() {
  drawControls();
  drawChatInput();
  drawHotbar();
  for (const actor of collections.Actor.contents) drawToken(actor);
  for (const message of collections.ChatMessage.contents) drawMessage(message);
  part("board").onclick = () => {
    for (const token of controlled.splice(0)) Hooks.callAll("controlToken", token, false);
  };
  Hooks.callAll("renderPlayers", {}, part("players"));
  changes.addEventListener("change", ({ detail: { kind, action, document } }) => {
    if (kind !== "ChatMessage") return;
    drawMessage(document);
    if (action === "create") observed.animated.push(...document.rolls.map(facesOf));
  });
  for (const type of ["keydown", "keyup"]) window.addEventListener(type, pressKey);
  // Foundry keeps a dropped file from taking the place of the game.
  document.addEventListener("drop", (event) => event.preventDefault());
  document.addEventListener("dragstart", (event) => {
    if (event.target.getAttribute("draggable") !== "true") event.preventDefault();
  });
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

function drawMessage({ id, speaker, content }) {
  const body = element("div", { className: "message-content", innerHTML: content });
  const walker = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode;
    text.data = text.data.replace(/\[\[.*?]]|@\w+\[.*?]|https?:\/\/\S+/g, "(enriched)");
  }
  const card = element(
    "li",
    { id, className: "chat-message" },
    element("h4", {}, speaker.alias),
    body,
  );
  if (part(id)) part(id).replaceWith(card);
  else part("chat-log").append(card);
}

function drawToken(actor) {
  const token = strict("Token", { actor });
  function control({ shiftKey }) {
    if (!shiftKey) controlled.length = 0;
    controlled.push(token);
    Hooks.callAll("controlToken", token, true);
  }
  const marker = button(actor.name, control);
  marker.ondblclick = () => actor.sheet?.render(true);
  marker.oncontextmenu = (event) => {
    event.preventDefault();
    if (!controlled.includes(token)) control(event);
    part("hud").replaceChildren(element("div", { className: "col left" }));
    Hooks.callAll("renderTokenHUD", strict("TokenHUD", { object: token }), part("hud"));
  };
  part("tokens").append(marker);
}

function drawHotbar() {
  for (const slot of ["1", "2", "3"]) {
    const macro = () => collections.Macro.get(currentUser().hotbar[slot]);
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
  for (const { editable, restricted, onDown } of bindings) {
    const fits = ({ key, modifiers }) =>
      key === event.code && modifiers.every((modifier) => event.getModifierState(modifier));
    if (mayUse(restricted) && editable.some(fits)) onDown();
  }
}
