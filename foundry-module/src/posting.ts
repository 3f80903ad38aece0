/** Public rolls as chat cards. Every tab offers to post one, and the server takes one offer. */

import { pause } from "../../web/connection/joining";
import type { Table } from "../../web/connection/table";
import type { Entry, Refusal } from "../../web/connection/wire";
import { type Message, mayRewriteCard, postCard, rewriteCard } from "./adapter/chat";
import { stored, userAt } from "./adapter/world";
import { cardHtml, type Post } from "./card";

const ANSWERED_WITHIN = 5000;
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
  const changed = entry.amends ?? entry.undoes;
  const isRoll = entry.draws || entry.reveals || entry.roll?.visibility === "public";
  if (!(changed ? mayRewriteCard(table.tableId, changed) : isRoll)) return;
  const posting = { world: stored("link")?.world, seq: entry.seq };
  for (let offers = 0; offers < MOST_OFFERS && table.socket.active; offers++) {
    const answer: { post?: Post; wait?: number; error?: Refusal } = await table.socket
      .timeout(ANSWERED_WITHIN)
      .emitWithAck("foundry_offer", { ...posting, again: offers > 0 })
      .catch((error) => ({ error }));
    if (answer.post) {
      await (changed ? rewriteCard : postCard)(messageFor(table, answer.post));
      table.socket.emit("foundry_posted", posting);
    }
    const wait = answer.error ? RETRY_SECONDS : answer.wait;
    if (!wait) return;
    await pause(wait * 1000);
  }
}

/** Made from the server's public view alone: a GM's own copy of the entry knows too much. */
function messageFor(table: Table, post: Post): Message {
  const { entry, key, entries } = post;
  return {
    flags: { table: table.tableId, key, entries },
    html: cardHtml(table, post),
    alias: entry.roll?.name ?? entry.by ?? "",
    character: entry.roll?.character ?? entry.character,
    user: userAt(table.tableId, entry.seat),
    dice: entry.draws,
  };
}
