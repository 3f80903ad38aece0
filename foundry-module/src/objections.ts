/** Rolls that the server would make, but that are not what the map says was meant. */

import type { Table } from "../../web/connection/table";
import type { Command } from "../../web/connection/wire";
import { pointedAtWith } from "../../web/sheet/drafts";
import { tokenOf } from "./adapter/scenes";
import { translate } from "./adapter/world";
import { inDisguise, isInSight } from "./figures";

/** A public card names its character, whatever the token is called. */
export async function unmasking(table: Table, command: Command): Promise<string | undefined> {
  const isPublic =
    command.type === "fight.attack" ||
    (command.type === "roll" && (command.visibility ?? "public") === "public");
  if (!table.isGm || !isPublic || isInSight(command.character)) return undefined;
  const { character } = command;
  const name = tokenOf(character)?.name;
  const isDisguised = name && (await inDisguise(table, [{ character, name }])).length;
  return isDisguised ? translate("rollerDisguised", { name }) : undefined;
}

/** A player's sheet knows nothing of an unseen foe, so it would spend the roll on nobody. */
function aimingAtNobody(table: Table, command: Command): string | undefined {
  if (table.isGm || command.type !== "roll") return undefined;
  if (command.targets?.length || command.request || command.research) return undefined;
  const isAimed = pointedAtWith(table, command.primary).some((each) => !isInSight(each));
  return isAimed ? translate("targetUnseen") : undefined;
}

export async function objectionTo(table: Table, command: Command): Promise<string | undefined> {
  return aimingAtNobody(table, command) ?? unmasking(table, command);
}
