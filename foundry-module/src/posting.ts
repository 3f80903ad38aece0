/** Posts rolls and requests as chat cards. Every tab offers to post each, and the server picks one. */

import { pause } from "../../web/connection/pause";
import type { Table } from "../../web/connection/table";
import type { Entry } from "../../web/connection/wire";
import type { Face } from "../../web/generated/protocol";
import * as chat from "./adapter/chat";
import { notify, WARNING } from "./adapter/interface";
import { stored, translate, userAt } from "./adapter/world";
import { type CardPost, cardHtml, privateCardHtml } from "./card";
import { client } from "./client";
import { askServer } from "./events";

const MOST_OFFERS = 100;
const UNSEEN_POLL_MS = 2000;
// Dice So Nice never finishes in a hidden tab, and a card that Foundry refuses never starts it.
const LONGEST_THROW_MS = 8000;

/** One at a time, so that the cards stand in the order of the rolls. */
export function postRolls(table: Table): void {
  let queue = Promise.resolve();
  function offerInTurn(seq: number, isDue = () => true) {
    queue = queue.then(() => (isDue() ? offer(table, seq) : undefined)).catch(console.error);
  }
  void followUnseenRolls(table, offerInTurn);
  table.holdBack = (entries) => {
    for (const entry of entries) offerInTurn(entry.seq, () => bearsOnACard(table, entry));
    const thrown = entries.findLast(throwsDice);
    if (thrown && chat.hasDiceSoNice()) {
      return Promise.race([untilLanded(table, thrown), pause(LONGEST_THROW_MS)]);
    }
    // A public roll's card brings the sound with it.
    if (thrown && !thrown.draws) chat.soundDiceHere();
    return undefined;
  };
}

function isNewRoll({ card, continues, draws }: Entry): boolean {
  return !card?.note && !continues && Boolean(draws || card?.action);
}

function facesIn({ card }: Entry): Face[] {
  const { dice = [], twist } = card?.action ?? {};
  const second = twist ? [{ sides: 10, face: twist.face, counts: 1 }] : [];
  return [...dice, ...second].filter(({ face }) => face);
}

const throwsDice = (entry: Entry) => isNewRoll(entry) && Boolean(entry.draws || facesIn(entry)[0]);

/** A private card carries no dice, so they are thrown on this screen alone. */
function untilLanded(table: Table, entry: Entry): Promise<unknown> {
  return entry.draws
    ? chat.cardsDiceLanded(table.tableId, entry.seq)
    : chat.throwHere(facesIn(entry));
}

/** With secrets hidden, a GM's tab hears nothing of a private roll, and no other tab may either. */
async function followUnseenRolls(table: Table, found: (seq: number) => void): Promise<void> {
  let after = 0;
  while (client.table === table) {
    await pause(UNSEEN_POLL_MS);
    if (!table.isGm || !table.discreet || table.status !== "online") continue;
    const unseen = await askServer<{ entries: number[]; newest: number }>(table, "foundry_unseen", {
      after,
    });
    after = unseen.newest ?? after;
    for (const seq of unseen.entries ?? []) found(seq);
  }
}

function bearsOnACard(table: Table, entry: Entry): boolean {
  const { type, redrawn = [] } = entry;
  const isNew = isNewRoll(entry) || type === "request.make" || type === "request.oppose";
  return isNew || redrawn.some((card) => chat.mayRewriteCard(table.tableId, card.seq));
}

async function offer(table: Table, seq: number): Promise<void> {
  const posting = { world: stored("link")?.world, seq };
  for (let offers = 0; offers < MOST_OFFERS && table.socket.active; offers++) {
    const sent = { ...posting, again: offers > 0 };
    const { post, wait } = await askServer<{ post: CardPost }>(table, "foundry_offer", sent);
    if (post) {
      const message = messageFor(table, post);
      if (post.entries[0] !== seq) await chat.rewriteCard(message);
      // The claim then runs out, and another tab has its turn.
      else if (!(await chat.postCard(message))) return notify(translate("cardRefused"), WARNING);
      table.socket.emit("foundry_posted", posting);
    }
    if (!wait) return;
    await pause(wait * 1000);
  }
}

/** Made only from the public view that the server sent, since a GM's own copy has secrets. */
function messageFor(table: Table, post: CardPost): chat.ChatCard {
  const flags = { table: table.tableId, key: post.key, entries: post.entries };
  if (!("card" in post)) return { flags, html: privateCardHtml(post), alias: translate("name") };
  const { entry, card, seat } = post;
  return {
    flags,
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
