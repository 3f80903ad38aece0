/** The socket events that only the module sends. */

import type { Table } from "../../web/connection/table";
import type { Refusal } from "../../web/connection/wire";

const ACK_TIMEOUT_MS = 5000;
const RETRY_SECONDS = 1;
const FINAL_CODES = ["forbidden", "invalid"];

/** The answer has `wait`, in seconds, if it is worth asking again. */
export async function askServer<Answer extends object>(
  { socket }: Table,
  event: `foundry_${string}`,
  sent: object,
): Promise<Partial<Answer> & { wait?: number }> {
  const answer: Partial<Answer> & { error?: Refusal } = await socket
    .timeout(ACK_TIMEOUT_MS)
    .emitWithAck(event, sent)
    .catch((error) => ({ error }));
  const mayPass = answer.error && !FINAL_CODES.includes(answer.error.code);
  return mayPass ? { ...answer, wait: RETRY_SECONDS } : answer;
}
