import type { Command } from "../../web/connection/wire";
import type { LineReading } from "../../web/generated/protocol";
import { send, warnIfHeldUp } from "./actions";
import { notify, WARNING } from "./adapter/interface";
import { selection } from "./adapter/scenes";
import { translate } from "./adapter/world";
import { client } from "./client";
import { open } from "./windows";

/** Claims a line typed into the chat, if it starts with `/rw`. The server says what it means. */
export function takeSlashCommand(line: string): boolean {
  const isOurs = /^\/rw( |$)/i.test(line);
  if (isOurs) void actOn(line);
  return isOurs;
}

async function actOn(text: string): Promise<void> {
  const { table, status } = client;
  if (!table?.seatId) return notify(status.words, WARNING);
  warnIfHeldUp();
  const answer = await table.query<LineReading>({ type: "line.read", text });
  if (!answer.ok) return notify(answer.error.message, WARNING);
  const { command, opens } = answer.preview;
  if (opens) return open(opens);
  // The server asks the party, since it knows nothing of the selection.
  const { characters, isUnlinked } = selection();
  const isAsking = command?.type === "request.make";
  if (isAsking && isUnlinked) return notify(translate("tokensUnlinked"), WARNING);
  await send({ ...(command as Command), ...(isAsking && characters.length && { characters }) });
}
