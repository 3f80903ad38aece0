/** Rolls that the server would make, but that are not what the map says was meant. */

import type { Table } from "../../web/connection/table";
import type { Command, Entry } from "../../web/connection/wire";
import { fetchEntries } from "../../web/feed/history";
import { pointedAtWith } from "../../web/sheet/drafts";
import { tokenOf } from "./adapter/scenes";
import { translate } from "./adapter/world";
import { backlog } from "./backlog";
import { inDisguise, isInSight } from "./figures";

/** Whose rolls a command would put on a public card: new ones, declared ones or a past one. */
async function publicRollers(table: Table, command: Command): Promise<string[]> {
  switch (command.type) {
    case "fight.attack":
      return [command.character];
    case "roll":
      return (command.visibility ?? "public") === "public" ? [command.character] : [];
    case "fight.resolve": {
      const waiting = table.records
        .all("declaration")
        .filter(({ id, resolved }) => !resolved && id === (command.declaration ?? id))
        .flatMap((each) => (each.command ? (each.command as Command) : []));
      return (await Promise.all(waiting.map((each) => publicRollers(table, each)))).flat();
    }
    case "roll.reveal": {
      const roll = (await entryAt(table, command.seq))?.roll;
      return roll?.character ? [roll.character] : [];
    }
    default:
      return [];
  }
}

/** The feed's window can page further back than the chat's cards. */
async function entryAt(table: Table, seq: number): Promise<Entry | undefined> {
  const kept = backlog.current?.find(seq);
  if (kept) return kept;
  const page = await fetchEntries(table, "before", seq + 1, 1);
  return page.ok ? page.value[0] : undefined;
}

const UNMASKING_WORDS = {
  "fight.resolve": "declarerDisguised",
  "roll.reveal": "revealedDisguised",
} as const;

/** A public card names its character, whatever the token is called. */
export async function unmasking(table: Table, command: Command): Promise<string | undefined> {
  if (!table.isGm) return undefined;
  const tokens = (await publicRollers(table, command)).flatMap((character) => {
    const name = !isInSight(character) && tokenOf(character)?.name;
    return name ? { character, name } : [];
  });
  const [disguised] = await inDisguise(table, tokens);
  const { type } = command;
  const isLater = type === "fight.resolve" || type === "roll.reveal";
  const words = isLater ? UNMASKING_WORDS[type] : "rollerDisguised";
  return disguised && translate(words, { name: disguised.name });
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
