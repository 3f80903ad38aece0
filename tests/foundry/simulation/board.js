/** The scene's tokens, each drawn as a button with its bars and icons, and their HUD. */

import { toggleCombatant } from "./combat.js";
import { changes, collection, userId, write } from "./store.js";
import { button, element, Hooks, strict } from "./strict.js";

export const controlled = [];

const part = (id) => document.getElementById(id);
const placeables = new Map();
let hovered;

function placeable(id) {
  const document = canvas.scene.tokens.get(id);
  const token = {
    document,
    get actor() {
      return document.actor;
    },
  };
  if (!placeables.has(id)) placeables.set(id, strict("Token", token));
  return placeables.get(id);
}

function barsOf(token) {
  return ["bar1", "bar2"].flatMap((name) => {
    const bar = token.actor?.system?.[token.source[name]?.attribute];
    return bar?.max ? `${bar.value}/${bar.max}` : [];
  });
}

function drawToken(document) {
  const token = placeable(document.id);
  function control({ shiftKey }) {
    if (!shiftKey) controlled.length = 0;
    controlled.push(token);
    Hooks.callAll("controlToken", token, true);
  }
  const marker = part(`token-${document.id}`) ?? button("", control);
  const effects = token.actor?.effects.filter(({ isDrawn }) => isDrawn) ?? [];
  Object.assign(marker, { id: `token-${document.id}`, textContent: document.name });
  marker.hidden = document.hidden && !game.user.isGM;
  marker.dataset.bars = barsOf(document).join(" ");
  marker.dataset.icons = effects.map(({ name }) => name).join(", ");
  marker.onpointerenter = () => {
    hovered = token;
  };
  marker.ondblclick = () => token.actor?.sheet?.render(true);
  marker.oncontextmenu = (event) => {
    event.preventDefault();
    if (!controlled.includes(token)) control(event);
    part("hud").replaceChildren(element("div", { className: "col left" }));
    Hooks.callAll("renderTokenHUD", strict("TokenHUD", { object: token }), part("hud"));
  };
  if (!marker.isConnected) part("tokens").append(marker);
}

export function drawTokens() {
  for (const token of canvas.scene.tokens) drawToken(token);
  for (const [id] of placeables) if (!canvas.scene.tokens.has(id)) part(`token-${id}`)?.remove();
}

/** Foundry's keys for the tokens under the pointer or selected. */
export function pressTokenKey({ key, ctrlKey }) {
  if (["Backspace", "Delete"].includes(key)) {
    for (const token of controlled.splice(0)) token.document.delete();
  }
  if (key === "t" && hovered) write("Target", "relay", { _id: hovered.document.id, user: userId });
  if (key === "v" && ctrlKey) {
    const copies = controlled.map(({ document }) => document.toObject());
    canvas.scene.createEmbeddedDocuments("Token", copies);
  }
}

export function drawBoard() {
  drawTokens();
  const board = part("board");
  board.onclick = () => {
    for (const token of controlled.splice(0)) Hooks.callAll("controlToken", token, false);
  };
  board.ondragover = (event) => event.preventDefault();
  board.ondrop = (event) => {
    const data = { ...JSON.parse(event.dataTransfer.getData("text/plain")), x: 250, y: 130 };
    Hooks.call("dropCanvasData", canvas, data, event);
  };
  part("toggle-combat").onclick = async () => {
    for (const token of controlled) await toggleCombatant(token.document);
  };
  // Every client hears of every user's targets.
  changes.addEventListener("relay", ({ detail: { _id, user: id } }) => {
    const [user, token] = [collection("User").get(id), placeable(_id)];
    const isTargeted = !user.targets.delete(token);
    if (isTargeted) user.targets.add(token);
    Hooks.callAll("targetToken", user, token, isTargeted);
  });
}
