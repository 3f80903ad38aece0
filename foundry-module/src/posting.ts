/**
 * Posts public rolls as chat cards. Every tab offers to post each roll, and the server picks one
 * tab.
 */

import { pause } from "../../web/connection/joining";
import type { Table } from "../../web/connection/table";
import type { Entry, Refusal } from "../../web/connection/wire";
import { type ChatCard, mayRewriteCard, postCard, rewriteCard } from "./adapter/chat";
import { notify, WARNING } from "./adapter/interface";
import { stored, translate, userAt } from "./adapter/world";
import { type CardPost, cardHtml } from "./card";

const ACK_TIMEOUT_MS = 5000;
const MOST_OFFERS = 100;
const RETRY_SECONDS = 1;

/** One at a time, so that the cards stand in the order of the rolls. */
export function postRolls(table: Table): void {
  let queue = Promise.resolve();
  table.arrived.on((entries) => {
    for (const entry of entries) queue = queue.then(() => offer(table, entry)).catch(console.error);
  });
}

async function offer(table: Table, entry: Entry): Promise<void> {
  const { card, redrawn = [] } = entry;
  const isOfAnEarlierRoll = card?.note || entry.continues;
  const isNewRoll = !isOfAnEarlierRoll && (entry.draws || (card?.action && !card.action.privacy));
  if (!isNewRoll && !redrawn.some(({ seq }) => mayRewriteCard(table.tableId, seq))) return;
  const posting = { world: stored("link")?.world, seq: entry.seq };
  for (let offers = 0; offers < MOST_OFFERS && table.socket.active; offers++) {
    const answer: { post?: CardPost; wait?: number; error?: Refusal } = await table.socket
      .timeout(ACK_TIMEOUT_MS)
      .emitWithAck("foundry_offer", { ...posting, again: offers > 0 })
      .catch((error) => ({ error }));
    if (answer.post) {
      const message = messageFor(table, answer.post);
      if (answer.post.entry.seq !== entry.seq) await rewriteCard(message);
      // The claim then runs out, and another tab has its turn.
      else if (!(await postCard(message))) return void notify(translate("cardRefused"), WARNING);
      table.socket.emit("foundry_posted", posting);
    }
    const wait = answer.error ? RETRY_SECONDS : answer.wait;
    if (!wait) return;
    await pause(wait * 1000);
  }
}

/** Made only from the public view that the server sent, since a GM's own copy has secrets. */
function messageFor(table: Table, post: CardPost): ChatCard {
  const { entry, card, seat, key, entries } = post;
  return {
    flags: { table: table.tableId, key, entries },
    html: cardHtml(table, post),
    alias: card.action?.who ?? card.by,
    character: card.action?.character ?? entry.character,
    user: userAt(table.tableId, seat),
    dice: entry.draws && (entry.plain?.dice ?? unmarked(entry.draws)),
  };
}

function unmarked({ sides, faces }: NonNullable<Entry["draws"]>) {
  return sides.map((size, index) => ({ sides: size, face: faces[index], counts: 1 }));
}
