import type { Table } from "../../web/connection/table";
import type { Visibility } from "../../web/generated/protocol";
import { macroFor, pushModifier, roll, runShortcut, send } from "./actions";
import { chatMode, onChatInput, onChatMode } from "./adapter/chat";
import * as screen from "./adapter/interface";
import * as world from "./adapter/world";
import { followWorldTime } from "./clock";
import { raiseNotices } from "./notices";
import { postRolls } from "./posting";
import { seating, shareInvite, TONES } from "./seating";
import { takeSlashCommand } from "./slash";
import { actorSheet, open, openSheet, showSheet } from "./windows";

// Any other mode, "self" among them, is a GM roll: never wider than what was asked for.
const VISIBILITIES: Record<string, Visibility> = { public: "public", ic: "public", blind: "blind" };

const api = {
  open,
  openSheet,
  roll,
  pushModifier,
  send,
  runShortcut,
  status: () => seating.standing,
  characters: () => structuredClone(seating.table?.records.all("character") ?? []),
};

const SHEETS: screen.Tool = {
  name: "sheets",
  icon: "fa-solid fa-dice-d10",
  use: (character) => openSheet(character ?? world.selection().characters[0]),
};
const GM: screen.Tool = {
  name: "gm",
  icon: "fa-solid fa-table-columns",
  gmOnly: true,
  use: () => open("gm"),
};
const PUSH: screen.Tool = {
  name: "push",
  icon: "fa-solid fa-plus-minus",
  gmOnly: true,
  use: () => open("push"),
};
const SETUP: screen.Tool = { name: "setup", icon: "fa-solid fa-plug", use: () => open("setup") };

world.onInit(() => {
  world.watchWorld(followLink);
  world.offerApi(api);
  for (const tool of [SETUP, SHEETS, GM]) screen.addMenu(tool);
  for (const tool of [SHEETS, GM, PUSH]) screen.addSceneControl(tool);
  screen.addKeybinding(SHEETS, "KeyK");
  screen.addKeybinding(GM, "KeyG");
  for (const tool of [SHEETS, PUSH]) screen.addToTokenHud(tool);
  screen.addToPlayerList(statusLight());
  screen.registerSheet(actorSheet);
  screen.onHotbarDrop(macroFor);
  onChatInput(takeSlashCommand);
  onChatMode(() => seating.table?.changed.emit());
  world.onWorldTime(followWorldTime);
});

world.onReady(() => {
  seating.seated.on(playAt);
  void seating.join();
  if (world.me().isGm && !world.stored("link")) open("setup");
});

/** A new invite alone is no reason to leave the table. */
function followLink(): void {
  const link = world.stored("link");
  const { table } = seating;
  const isSame = table?.address.server === link?.server && table?.tableId === link?.table;
  if (!isSame) void seating.join();
}

function playAt(table: Table): void {
  table.defaultVisibility = () => VISIBILITIES[chatMode()] ?? "gm";
  table.sheetWanted.on(showSheet);
  postRolls(table);
  raiseNotices(table);
  table.arrived.on((entries) => {
    for (const entry of entries) {
      world.announce("entry", structuredClone(entry));
      if (entry.roll && !entry.amends) world.announce("roll", structuredClone(entry));
    }
  });
  const stop = table.reset.on(() => {
    stop();
    followWorldTime();
    if (table.isGm) void shareInvite(table.address.server, table.address.token);
    world.announce("ready", api);
  });
}

/** Under Foundry's list of players. It also speaks up when the user has something to do. */
function statusLight(): HTMLElement {
  const light = screen.element("button", { type: "button" });
  light.onclick = () => open(seating.standing.state === "online" ? "sheets" : "setup");
  let shown = "";
  seating.changed.on(() => {
    const { standing } = seating;
    if (shown === standing.state + standing.words) return;
    shown = standing.state + standing.words;
    const tone = TONES[standing.state];
    light.className = `rollwire-light rollwire-${tone}`;
    light.textContent = world.say("light", { state: world.say(standing.state) });
    light.title = standing.words;
    world.announce("status", standing);
    if (standing.state === "waiting") open("setup");
    if (tone === "bad") screen.notify(standing.words, { kind: "warning", onClick: SETUP.use });
  });
  return light;
}
