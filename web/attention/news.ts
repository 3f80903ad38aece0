/** What counts as news for a seat. The page and the Foundry module each tell it in their own way. */

import type { Table } from "../connection/table";
import type { Entry, Refusal } from "../connection/wire";
import { entryText } from "../feed/words";
import type { Answers, Character, Modifier, RollRequest, TurnOrder } from "../generated/protocol";
import { signed } from "../kit/words";
import { openRequests } from "../sheet/drafts";
import { limitsOf } from "../sheet/modifiers";
import { requestTitle } from "../sheet/requests";

/** Today's words for what waits or was declined, where a name in it has changed since. */
type Reworded = Answers["queue.read"]["reworded"];

export interface News {
  /** The same for as long as it is the same news. */
  key: string;
  kind:
    | "modifier"
    | "request"
    | "attack"
    | "declined"
    | "refused"
    | "ready"
    | "turn"
    | "whisper"
    | "queue"
    | "return";
  text: string;
  /** Whether the table waits for this seat to act on it. */
  waits: boolean;
  /** Whose sheet it is on. A whisper, a refusal and the GM's news have none. */
  character?: string;
  modifier?: Modifier;
  request?: RollRequest;
}

/**
 * Calls `tell` now and after every change, with all the news that holds and the part of it that is
 * fresh. What holds at the start is not fresh. Returns the function that stops following.
 */
export function followNews(table: Table, tell: (all: News[], fresh: News[]) => void): () => void {
  let known: Set<string> | undefined;
  let since = 0;
  /** The newest entry when each character became this seat's. What befell it earlier is not news. */
  let ownSince = new Map<string, number>();
  let order: TurnOrder | undefined;
  let reworded: Reworded = {};
  let askedRevision = 0;
  let isStopped = false;
  const refusals: News[] = [];
  /** By id, since a request that is called off leaves no record. */
  const asked = new Map<string, RollRequest>();

  function look() {
    if (isStopped || !table.tableId) return;
    if (!known) since = table.seq;
    const arrived = table.entries.filter(({ seq }) => seq > since);
    ownSince = new Map(playersOwn(table).map(({ id }) => [id, ownSince.get(id) ?? table.seq]));
    const all = [
      ...standingNews(table, reworded),
      ...refusals,
      ...arrived.flatMap((entry) => whispers(table, entry)),
      ...playersOwn(table).flatMap((own) => [
        ...arrived
          .filter(({ seq }) => seq > (ownSince.get(own.id) ?? 0))
          .flatMap((entry) => [
            ...attacks(table, entry, own),
            ...lapses(table, entry, own),
            ...calledOff(asked, entry, own),
          ]),
        ...turns(table, order, own),
      ]),
    ];
    for (const request of table.records.all("roll_request")) asked.set(request.id, request);
    const fresh = all.filter(({ key }) => known && !known.has(key));
    known = new Set(all.map(({ key }) => key));
    tell(all, fresh);
    if (askedRevision === table.revision) return;
    askedRevision = table.revision;
    void askWhoseTurn();
    void askForWording();
  }

  async function askForWording() {
    if (!table.records.all(table.isGm ? "waiting" : "returned").length) return;
    const answer = await table.sharedQuery<Answers["queue.read"]>({ type: "queue.read" });
    if (answer.ok) reworded = answer.preview.reworded;
    look();
  }

  async function askWhoseTurn() {
    if (!playersOwn(table).some(({ id }) => table.isInTheFight(id))) {
      // The last fight's order would otherwise stand for the next one's, until that is answered.
      order = undefined;
      return;
    }
    const answer = await table.sharedQuery<TurnOrder>({ type: "fight.order" });
    order = answer.ok ? answer.preview : undefined;
    look();
  }

  function refused({ code, message }: Refusal) {
    const key = `refused ${refusals.length}`;
    // What was never answered may have been done all the same.
    const text = code === "unavailable" ? message : `Not done: ${message}`;
    refusals.push({ key, kind: "refused", text, waits: false });
    look();
  }

  const stops = [table.changed.on(look), table.arrived.on(look), table.refusedUnseen.on(refused)];
  look();
  return () => {
    isStopped = true;
    for (const stop of stops) stop();
  };
}

/** The news that can be read from the records alone. */
export function standingNews(table: Table, reworded: Reworded = {}): News[] {
  if (table.isGm) return forTheGm(table, reworded);
  const own = playersOwn(table);
  // A co-GM who is made a player holds everyone's until their new view arrives.
  const declined = table.records.all("returned").filter(({ asker }) => asker === table.seatId);
  return [
    ...table.records.all("modifier").flatMap((modifier) => modified(modifier, own)),
    ...own.flatMap((character) => [...requests(table, character), ...ready(table, character)]),
    ...declined.map(({ id, character, title, reason }): News => {
      const what = reworded[id]?.title ?? title;
      const text = `The GM declined “${what}”${reason ? `, saying “${reason}”` : ""}`;
      return { key: id, kind: "declined", text, waits: true, character };
    }),
  ];
}

function playersOwn(table: Table): Character[] {
  return table.isGm ? [] : table.ownCharacters;
}

function forTheGm({ records, presence }: Table, reworded: Reworded): News[] {
  const queue = records.all("waiting").map(({ id, title }): News => {
    const text = `Waiting for you: ${reworded[id]?.title ?? title}`;
    return { key: id, kind: "queue", text, waits: true };
  });
  const returns = (presence.returns ?? []).map(({ id, seat }): News => {
    const text = `${records.find("seat", seat)?.name ?? "A player"} asks to be let back in`;
    return { key: id, kind: "return", text, waits: true };
  });
  return [...queue, ...returns];
}

function modified(modifier: Modifier, own: Character[]): News[] {
  const { id, pushed, character, label, value } = modifier;
  const bearer = own.find((each) => !character || each.id === character);
  if (!bearer) return [];
  const what = `${label} ${signed(value)} on ${character ? bearer.name : "the whole scene"}`;
  const text = [what, limitsOf(modifier)].filter(Boolean).join(", ");
  const key = `${id} ${pushed}`;
  return [{ key, kind: "modifier", text, waits: false, character: bearer.id, modifier }];
}

function requests(table: Table, { id, name }: Character): News[] {
  return openRequests(table, id).map((request) => ({
    key: request.id,
    kind: request.attacker ? "attack" : "request",
    text: request.attacker
      ? `${name} must defend against ${request.attacker}`
      : `${name} is asked to ${request.defends ? "resist" : "roll"}: ${requestTitle(request)}`,
    waits: true,
    character: id,
    request,
  }));
}

function ready({ records }: Table, { id, name }: Character): News[] {
  const done = records.all("begun", id).filter(({ due }) => due === undefined);
  return done.map(({ id: key, label }) => {
    return {
      key,
      kind: "ready",
      text: `${name} can go ahead: ${label}`,
      waits: true,
      character: id,
    };
  });
}

/** A roll against a character who is not asked to defend. One who is asked has the request. */
function attacks(table: Table, entry: Entry, { id, name }: Character): News[] {
  const { action, undone_by } = table.cards.of(entry) ?? {};
  const isTarget = action?.against?.some(({ target }) => target === id);
  if (!action || !isTarget || undone_by || entry.seat === table.seatId) return [];
  const isAsked = Object.values(entry.changes ?? {}).some(
    (record) => record?.record === "roll_request" && record.character === id,
  );
  if (isAsked || entry.continues || entry.amends) return [];
  const text = action.headline ?? `${action.who} rolls against ${name}`;
  return [{ key: `${entry.mark} ${id}`, kind: "attack", text, waits: false, character: id }];
}

/** What was declared for the scene, and could no longer be rolled. */
function lapses({ records }: Table, entry: Entry, { id }: Character): News[] {
  const lapsed = records
    .all("declaration", id)
    .find((each) => each.lapsed && entry.changes?.[each.id]);
  const text = lapsed && entry.type === "fight.resolve" && entry.notices?.join(" ");
  return text ? [{ key: entry.mark, kind: "refused", text, waits: false, character: id }] : [];
}

/** A defence is left out, as its attack's card tells how it ends. */
function calledOff(asked: Map<string, RollRequest>, entry: Entry, { id, name }: Character): News[] {
  if (entry.type !== "request.close") return [];
  return Object.keys(entry.changes ?? {}).flatMap((part): News[] => {
    const request = asked.get(part);
    if (request?.character !== id || request.answered || request.attacker) return [];
    const text = `${name} is no longer asked to roll: ${requestTitle(request)}`;
    return [{ key: `${entry.mark} ${part}`, kind: "declined", text, waits: false, character: id }];
  });
}

function whispers(table: Table, entry: Entry): News[] {
  if (!entry.message?.to || entry.message.to !== table.seatId) return [];
  return [{ key: entry.mark, kind: "whisper", text: entryText(table, entry), waits: false }];
}

function turns(table: Table, order: TurnOrder | undefined, own: Character): News[] {
  const { id, name } = own;
  if (!order?.round || !table.isInTheFight(id)) return [];
  // The order is asked for after each change, so for a moment it is still last round's.
  if (order.round !== table.one("fight").round) return [];
  const isDown = order.places.some((place) => place.character === id && place.down);
  const mustDeclare = order.simultaneous && !isDown && !table.records.all("declaration", id).length;
  if (order.up !== id && !mustDeclare) return [];
  const text = mustDeclare ? `Declare what ${name} does` : `${name}, it is your turn`;
  return [{ key: `turn ${order.round} ${id}`, kind: "turn", text, waits: true, character: id }];
}
