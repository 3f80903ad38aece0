/** Keeps Foundry's actors, tokens and tracker as the server says. It picks the GM tab that writes. */

import { pause } from "../../web/connection/pause";
import type { Table } from "../../web/connection/table";
import type { Entry } from "../../web/connection/wire";
import type { Board, Piece } from "../../web/generated/protocol";
import { fetchPortrait } from "../../web/kit/usePortrait";
import { actorFor, dressActor, handActorTo, identifyActor, makeActor } from "./adapter/actors";
import { drawFight } from "./adapter/combat";
import { notify, WARNING } from "./adapter/interface";
import {
  identifyToken,
  type LinkedToken,
  linkedTokens,
  linkToken,
  type NamedToken,
} from "./adapter/scenes";
import type { ActorLink } from "./adapter/storage";
import { me, randomKey, seatClaimedBy, store, stored, translate } from "./adapter/world";
import { client } from "./client";
import { agreeOnName, disguiseAs } from "./disguises";
import { askServer } from "./events";
import { isGone, isInParty, isInSight, latest } from "./figures";

const POLL_INTERVAL_MS = 1000;

let thisTab: string | undefined;
let isWriting = false;
let isStale = false;

/** Any number of calls while it is at work lead to one more pass. */
export async function mirror(): Promise<void> {
  isStale = true;
  if (isWriting) return;
  isWriting = true;
  while (isStale) {
    isStale = false;
    const { table, status } = client;
    if (!table?.isGm || !me().isGm || status.state !== "online") break;
    thisTab ??= randomKey();
    const { board, wait } = await askServer<{ board?: Board }>(table, "foundry_board", {
      world: stored("link")?.world,
      tab: thisTab,
    });
    latest.board = board;
    latest.changed.emit();
    if (board) await draw(table, board).catch(console.error);
    if (wait) await pause(wait * 1000);
    isStale ||= Boolean(wait);
  }
  isWriting = false;
}

/** A tab that hides secrets is not told of a secret change, such as the end of a hidden foe's turn, so it asks. */
export function mirrorWhileSecretsAreHidden(): void {
  setInterval(() => client.table?.discreet && mirror(), POLL_INTERVAL_MS);
}

const portraitsAt = (table: Table) => (id: string) => fetchPortrait(table.address, id);

async function draw(table: Table, board: Board): Promise<void> {
  const tokens = linkedTokens();
  // One document that Foundry or the game system refuses must not hold up the rest.
  for (const piece of board.pieces) await drawActor(table, piece, tokens).catch(console.warn);
  for (const token of tokens) await drawToken(table, board, token).catch(console.warn);
  const actorOf = (character: string) => actorFor({ character });
  await drawFight(board, table.tableId, actorOf, portraitsAt(table)).catch(console.warn);
}

async function madeActor(...asked: Parameters<typeof makeActor>) {
  const actor = await makeActor(...asked);
  if (actor) return actor;
  await store("linksByHand", true);
  notify(translate("actorRefused"), WARNING);
  return undefined;
}

async function drawActor(table: Table, piece: Piece, tokens: LinkedToken[]): Promise<void> {
  const { character, key, seat, user, seen } = piece;
  const link = { table: table.tableId, character };
  if (seat && seen && !actorFor(link) && !stored("linksByHand")) {
    await madeActor({ name: seen.name, link, isHero: true, key });
  }
  const actor = actorFor(link);
  if (!actor) return;
  // An actor's owner owns all its tokens, and these may stand for other characters.
  const isShared = tokens.some(
    ({ own, link }) => link.character === character && own && own !== character,
  );
  const isTheirs = seat && !isShared;
  await handActorTo(actor, isTheirs && user && seatClaimedBy(user) === seat ? user : undefined);
  // Whatever a foe's actor wears shows on all its tokens, so those are dressed one by one.
  const isUnique = tokens.some((each) => !each.isOneOfMany && each.link.character === character);
  await dressActor(actor, isTheirs || isUnique ? seen : undefined);
  if (isTheirs && seen) await identifyActor(actor, seen, portraitsAt(table));
}

async function drawToken(table: Table, board: Board, placed: LinkedToken): Promise<void> {
  const pieceOf = (id?: string) => board.pieces.find(({ character }) => character === id);
  const { link, own, token } = placed;
  const original = pieceOf(link.character);
  if (placed.isOneOfMany && !own && !original?.seat) {
    if (placed.isInPlay && (original || link.creature)) await giveCharacter(table, placed);
    return;
  }
  const piece = pieceOf(own ?? link.character);
  const seen = piece?.seen;
  if (own && token.actor) await dressActor(token.actor, seen);
  if (seen) await identifyToken(placed, seen, portraitsAt(table));
  else if (piece) await agreeOnName(table, placed, piece);
}

/** The first token of an NPC is that character. Any other is a new one. */
async function giveCharacter(table: Table, placed: LinkedToken): Promise<void> {
  const { character, creature } = placed.link;
  const isTaken = linkedTokens().some(
    ({ own, link, isOneOfMany }) => (isOneOfMany ? own : link.character) === character,
  );
  if (character && !isTaken) return linkToken(placed, character);
  const command = creature
    ? { type: "npc.spawn", creature }
    : { type: "character.duplicate", character, unhurt: true };
  // The server answers a repeated id with the first entry, so a token never gets two characters.
  const body = { ...command, id: `foundry ${stored("link")?.world} ${placed.uuid}` };
  const answer = await table.call<{ entry: Entry }>("api/commands", { body });
  if (!answer.ok) return notify(answer.error.message, WARNING);
  const [made] = answer.value.entry.characters ?? [];
  if (made) await linkToken(placed, made);
}

/** The actor for an NPC or a creature that the GM has dragged to the map. */
export async function actorForDrop({ name, ...whom }: Partial<ActorLink> & { name: string }) {
  const { table } = client;
  const { character, creature } = whom;
  if (!table?.isGm || !me().isGm || !(character || creature)) return undefined;
  const link = { table: table.tableId, character, creature };
  return actorFor(link) ?? madeActor({ name, link });
}

/**
 * A hero's actor, and the token of anyone in sight, is about to be given its character's name back.
 * An unseen one's disguise is sent at once, to be ahead of any roll that is made while reconnecting.
 */
export function followRenaming(renamed: NamedToken, kind: "actor" | "token"): void {
  const { table } = client;
  const { character } = renamed;
  const isMirrored = kind === "actor" ? isInParty(character) : isInSight(character);
  if (isMirrored) notify(translate("renameOnSheet"), WARNING);
  else if (kind === "token" && table?.isGm && !isGone(character))
    disguiseAs(table, renamed).catch(({ message }) => notify(message, WARNING));
}
