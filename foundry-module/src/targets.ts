/** A player can roll only against a character that has been shown, so targeting one shows it. */

import { notify } from "./adapter/interface";
import { isTargetedByAPlayer, type NamedToken } from "./adapter/scenes";
import { translate } from "./adapter/world";
import { client } from "./client";
import { isGone, isInSight } from "./figures";

const CO_GM_SHOWS_WITHIN_MS = 1000;

/** Targeted, and yet to be shown. Each is shown once, so that the GM can hide it again. */
const unseen = new Map<string, { name: string; isTold: boolean }>();

export function noteTarget({ character, name }: NamedToken): void {
  const { table } = client;
  if (!table?.isGm || isInSight(character) || isGone(character)) return;
  unseen.set(character, { name, isTold: false });
  showTargets();
}

/** They wait while secrets are hidden or the line is down, for as long as they stay targeted. */
export function showTargets(): void {
  const { table } = client;
  for (const [character, target] of unseen) {
    if (isInSight(character) || !isTargetedByAPlayer(character)) unseen.delete(character);
    // A tab that is waiting for its records cannot tell who is shown.
    else if (table?.status !== "online" || table.isBlank) continue;
    else if (table.discreet) {
      if (!target.isTold) setTimeout(() => tellIfStillUnseen(character), CO_GM_SHOWS_WITHIN_MS);
      target.isTold = true;
    }
    // Just after Hide secrets is turned off, its record has yet to arrive.
    else if (table.records.find("character", character)) {
      unseen.delete(character);
      void table.send({ type: "fight.show", character });
    }
  }
}

/** A co-GM's tab that does not hide secrets may have shown it by now. */
function tellIfStillUnseen(character: string): void {
  const name = unseen.get(character)?.name;
  if (name !== undefined && !isInSight(character)) notify(translate("targetHidden", { name }));
}
