import type { Table } from "../../web/connection/table";
import type { Command } from "../../web/connection/wire";
import type { LineReading } from "../../web/generated/protocol";
import { sendAsMeant } from "./actions";
import { translate } from "./adapter/world";
import { client } from "./client";
import type { Moment } from "./moment";
import { open } from "./windows";

/** Claims a line typed into the chat, if it starts with `/rw`. The server says what it means. */
export function takeSlashCommand(line: string): boolean {
  const isOurs = /^\/rw( |$)/i.test(line);
  if (isOurs) void sendAsMeant((table, moment) => commandIn(line, table, moment));
  return isOurs;
}

const isSecret = (line: string) => /^\/rw secretmod\b/i.test(line);

/** For a link that was given no label. It stays on the screen, which even a GM may come to share. */
export function labelFor(line: string): string {
  return isSecret(line) ? translate("secretLink") : line.slice("/rw ".length);
}

/** A player can write a link too, so whoever could run its line is told what it really does. */
export function tooltipFor(line: string): string {
  const seesSecrets = client.table?.isGm && !client.table.discreet;
  return isSecret(line) && !seesSecrets ? "" : line;
}

async function commandIn(text: string, table: Table, { selected }: Moment) {
  const answer = await table.query<LineReading>({ type: "line.read", text });
  if (!answer.ok) return answer.error.message;
  const { command, opens } = answer.preview;
  if (opens) return void open(opens);
  // The server asks the party, since it knows nothing of the selection.
  const { characters, isUnlinked } = selected;
  const isAsking = command?.type === "request.make";
  if (isAsking && isUnlinked) return translate("tokensUnlinked");
  return { ...command, ...(isAsking && characters.length && { characters }) } as Command;
}
