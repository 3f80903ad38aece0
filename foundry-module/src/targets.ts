/** A player can roll only against a character that has been shown, so targeting one shows it. */

import { notify } from "./adapter/interface";
import { isTargetedByAPlayer, type NamedToken } from "./adapter/scenes";
import { translate } from "./adapter/world";
import { client } from "./client";
import { isGone, isInSight } from "./figures";

/** Targeted, and yet to be shown. Each is shown once, so that the GM can hide it again. */
const unseen = new Set<string>();

export function noteTarget({ character, name }: NamedToken): void {
  const { table } = client;
  if (!table?.isGm || isInSight(character) || isGone(character)) return;
  if (table.discreet) notify(translate("targetHidden", { name }));
  unseen.add(character);
  showTargets();
}

/** They wait while secrets are hidden or the line is down, for as long as they stay targeted. */
export function showTargets(): void {
  const { table } = client;
  const canShow = table?.status === "online" && !table.discreet;
  for (const character of unseen) {
    if (isInSight(character) || !isTargetedByAPlayer(character)) unseen.delete(character);
    // Just after Hide secrets is turned off, its record has yet to arrive.
    else if (canShow && table.records.find("character", character)) {
      unseen.delete(character);
      void table.send({ type: "fight.show", character });
    }
  }
}
