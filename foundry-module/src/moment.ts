/**
 * What a command leaves unsaid is taken from Foundry's screen at the moment that it is given. By
 * the time that it can be sent, the selection, the targets and the visibility menu may have changed.
 */

import type { Table } from "../../web/connection/table";
import { type Command, hasVisibility } from "../../web/connection/wire";
import type { Answers, RollIn } from "../../web/generated/protocol";
import { planOf, pointedAtWith } from "../../web/sheet/drafts";
import { assignedCharacter } from "./adapter/actors";
import { selection } from "./adapter/scenes";
import { translate } from "./adapter/world";
import { isGone } from "./figures";
import { picked } from "./windows";

export const thisMoment = (table: Table) => ({
  roller: rollingCharacter(table),
  selected: selection(),
  targeted: table.pointedAt(),
  visibility: table.defaultVisibility(),
});

export type Moment = ReturnType<typeof thisMoment>;

/** With who rolls, at whom, who sees it, and whom a modifier is for. A text says why it cannot be. */
export async function filledIn(
  table: Table,
  given: Command,
  { roller, selected, targeted, visibility }: Moment,
): Promise<Command | string> {
  let command = given;
  if (command.type === "roll" && !command.character) {
    if (!roller) return translate("whoRolls");
    command = { ...command, character: roller };
  }
  if (command.type === "roll" && !command.targets?.length && targeted.length) {
    const aimed = await aimedAt(table, command, targeted);
    if (!aimed) return translate("targetUnseen");
    command = aimed;
  }
  if (hasVisibility(command))
    command = { ...command, visibility: command.visibility ?? visibility };
  if (command.type === "modifier.push" && !command.characters?.length && !command.covers) {
    const { characters, isUnlinked } = selected;
    if (isUnlinked) return translate("tokensUnlinked");
    return characters.length ? { ...command, characters } : { ...command, covers: "party" };
  }
  return command;
}

/**
 * Who rolls: the first that this seat controls of the selected tokens' characters, the user's
 * assigned character, the open sheet's character, and the seat's only character.
 */
function rollingCharacter(table: Table): string | undefined {
  // A GM may have no record of a selected foe: secrets are hidden, or it was removed. Nobody else
  // must roll in its place.
  const { characters } = selection();
  if (table.isGm && characters.length) return characters.find((id) => !isGone(id)) ?? characters[0];
  const own = table.records.all("character").filter((each) => table.controls(each));
  const only = own.length === 1 && !table.discreet ? own[0]?.id : undefined;
  const candidates = [...characters, assignedCharacter(), picked.character, only];
  return candidates.find((id) => own.some((each) => each.id === id));
}

/** As the sheet would aim it. Undefined if one of the targets cannot be rolled against. */
async function aimedAt(
  table: Table,
  roll: RollIn,
  targeted: string[],
): Promise<RollIn | undefined> {
  const { character, request } = roll;
  const isMeant = ({ name }: { name: string }) => name.toLowerCase() === roll.primary.toLowerCase();
  const primary = table.records.all("ability", character).find(isMeant)?.id ?? roll.primary;
  const inReach = pointedAtWith(table, primary, targeted);
  if (!inReach.length) return roll;
  const pointedAt = inReach.filter((id) => id !== character);
  const known = await table.query<Answers["fight.targets"]>({ type: "fight.targets", character });
  // While secrets are hidden, the server does not say whom a foe can aim at.
  if (!known.ok) return request ? roll : { ...roll, targets: pointedAt };
  const plan = planOf(table, character, { primary, request }, known.preview.targets, { targeted });
  if (plan.request) return roll;
  const { targets = [], harmless } = plan.choices;
  const isWhole = pointedAt.every((id) => targets.includes(id));
  return isWhole ? { ...roll, targets, harmless: roll.harmless || harmless } : undefined;
}
