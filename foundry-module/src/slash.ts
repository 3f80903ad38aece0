import type { Command } from "../../web/connection/wire";
import type { LineReading } from "../../web/generated/protocol";
import { send, warnIfHeldUp } from "./actions";
import { notify } from "./adapter/interface";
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
  if (!table?.seatId) return void notify(status.words, { kind: "warning" });
  warnIfHeldUp();
  const answer = await table.query<LineReading>({ type: "line.read", text });
  if (!answer.ok) return void notify(answer.error.message, { kind: "warning" });
  const { command, opens } = answer.preview;
  if (opens) open(opens);
  else await send(command as Command);
}
