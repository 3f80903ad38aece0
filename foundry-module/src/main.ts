import type { Table } from "../../web/connection/table";
import type { Visibility } from "../../web/generated/protocol";
import { keepCommands } from "../../web/kit/keptCommands";
import {
  macroFor,
  pushModifier,
  roll,
  runShortcut,
  sayIfHeldUp,
  send,
  warnOfLostLines,
} from "./actions";
import { registerActorType } from "./adapter/actors";
import { chatMode, onCardDrawn, onChatInput, onChatMode } from "./adapter/chat";
import { onTrackerWishes } from "./adapter/combat";
import * as screen from "./adapter/interface";
import { addLinks } from "./adapter/links";
import * as scenes from "./adapter/scenes";
import * as world from "./adapter/world";
import { keepBacklog } from "./backlog";
import { client, keepInviteShared } from "./client";
import { followUndoneTime, followWorldTime } from "./clock";
import { bringToLife } from "./LiveCard";
import { statusLight } from "./light";
import { actorForDrop, followRenaming, mirror, mirrorWhileSecretsAreHidden } from "./mirror";
import { raiseNotices } from "./notices";
import { objectionTo } from "./objections";
import { postRolls } from "./posting";
import { labelFor, takeSlashCommand, tooltipFor } from "./slash";
import { noteTarget, showTargets } from "./targets";
import { vouchForReturns } from "./tokens";
import { trackerWishes } from "./tracker";
import { actorSheet, open, openSheet, showSheet } from "./windows";

// Any other mode, such as "self", becomes a GM roll, so that it is never made public.
const VISIBILITIES: Record<string, Visibility> = { public: "public", ic: "public", blind: "blind" };

const api = {
  open,
  openSheet,
  roll,
  pushModifier,
  send,
  runShortcut,
  status: () => client.status,
  characters: () => structuredClone(client.table?.records.all("character") ?? []),
};

const SHEETS: screen.Tool = {
  name: "sheets",
  icon: "fa-solid fa-dice-d10",
  use: (character) => openSheet(character ?? scenes.selection().characters[0]),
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
  for (const onChange of [onChatMode, scenes.onTargets])
    onChange(() => client.table?.changed.emit());
  onCardDrawn(bringToLife);
  addLinks(takeSlashCommand, labelFor, tooltipFor);
  world.onWorldTime(followWorldTime);
  registerActorType();
  scenes.onMapDrop(actorForDrop);
  scenes.onPlayersTarget(noteTarget);
  scenes.onRenaming(followRenaming);
  scenes.onSceneChange(mirror);
  onTrackerWishes(trackerWishes);
});

world.onReady(() => {
  client.connected.on(followTable);
  client.changed.on(showTargets);
  for (const signal of [client.changed, world.worldChanged]) {
    signal.on(mirror);
    signal.on(() => vouchForReturns(client.table));
  }
  mirrorWhileSecretsAreHidden();
  void client.join();
  if (world.me().isGm && !world.stored("link")) open("setup");
});

/** Reconnects when the world is linked to another table or server, but not for a new invite. */
function followLink(): void {
  const link = world.stored("link");
  const { table } = client;
  const isSame = table?.address.server === link?.server && table?.tableId === link?.table;
  if (!isSame) void client.join();
}

function followTable(table: Table): void {
  table.defaultVisibility = () => VISIBILITIES[chatMode()] ?? "gm";
  table.pointedAt = scenes.targetedCharacters;
  table.objection = (command) => {
    // A chat card, unlike a window, has no status to say why its button waits.
    sayIfHeldUp();
    return objectionTo(table, command);
  };
  table.sheetWanted.on(showSheet);
  keepInviteShared(table);
  keepBacklog(table);
  postRolls(table);
  raiseNotices(table);
  followUndoneTime(table);
  table.arrived.on((entries) => {
    for (const entry of entries) {
      world.announce("entry", structuredClone(entry));
      if (entry.roll && !entry.amends) world.announce("roll", structuredClone(entry));
    }
  });
  const stop = table.reset.on(() => {
    stop();
    keepCommands(table);
    warnOfLostLines(table);
    followWorldTime();
    world.announce("ready", api);
  });
}
