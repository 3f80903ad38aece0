/** Rolls that the server would make, but that are not what the map says was meant. */

import type { Table } from "../../web/connection/table";
import type { Command } from "../../web/connection/wire";
import { pointedAtWith } from "../../web/sheet/drafts";
import { translate } from "./adapter/world";
import { isInSight } from "./figures";

/** A player's sheet knows nothing of an unseen foe, so it would spend the roll on nobody. */
export function objectionTo(table: Table, command: Command): string | undefined {
  if (table.isGm || command.type !== "roll") return undefined;
  if (command.targets?.length || command.request || command.research) return undefined;
  const isAimed = pointedAtWith(table, command.primary).some((each) => !isInSight(each));
  return isAimed ? translate("targetUnseen") : undefined;
}
