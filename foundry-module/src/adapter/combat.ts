/** Foundry's combat tracker: drawing the fight in it, and hearing what its buttons ask for. */

import type { Board, Piece } from "../../../web/generated/protocol";
import { characterOf, isDownMark, linkOf } from "./actors";
import { notify, WARNING } from "./interface";
import { type Portraits, pictureOf } from "./pictures";
import { type NamedToken, tokenOf } from "./scenes";
import { stored, translate } from "./world";
import { isOurs, ours, patch, withId } from "./writing";

export interface Entrant extends NamedToken {
  hidden: boolean;
  initiative: number;
}

/** Each returns true if the wish has gone to the server, and Foundry's own change is then dropped. */
export interface TrackerWishes {
  join(entrants: Entrant[]): boolean;
  leave(character: string): boolean;
  move(character: string, to: number): boolean;
  show(character: string, shown: boolean): boolean;
  down(character: string, down: boolean): boolean;
  endTurn(character: string | undefined): boolean;
  /** Undefined for a step back into the round before. */
  giveTurnBack(character: string | undefined): boolean;
  nextRound(): boolean;
  end(): boolean;
}

function isTheFight(combat: Combat | null): boolean {
  const table = combat?.flags.rollwire?.table;
  return table !== undefined && table === stored("link")?.table;
}

const fighterOf = (combatant: Combatant | null | undefined) =>
  combatant?.flags.rollwire?.character ?? characterOf(combatant?.actor);

function entrantsOf(combatants: Combatant[]): Entrant[] {
  return combatants.flatMap((combatant) => {
    const [character, { hidden, initiative, token, actor }] = [fighterOf(combatant), combatant];
    const name = token?.name ?? actor?.name ?? "";
    return character ? [{ character, name, hidden, initiative: initiative ?? 0 }] : [];
  });
}

/** Foundry's hooks cancel a change by returning false. */
const unless = (isTaken: unknown) => (isTaken ? false : undefined);

export function onTrackerWishes(wishes: TrackerWishes): void {
  Hooks.on("preUpdateCombat", (combat, changes, options) => {
    if (isOurs(options)) return;
    const [round, turn] = [changes.round ?? combat.round, changes.turn ?? 0];
    if (!combat.started) {
      const entrants = round > 0 ? entrantsOf(combat.turns) : [];
      if (!entrants.length) return;
      if (wishes.join(entrants)) return false;
      Object.assign(changes, { flags: { ...changes.flags, rollwire: { begunAlone: true } } });
      return;
    }
    // Foundry also moves the turn by itself, with no direction, to keep it on the same combatant.
    const { direction } = options as { direction?: number };
    if (!isTheFight(combat) || !direction) return;
    const isSameRound = round === combat.round;
    if (direction < 0) {
      const earlier = isSameRound ? combat.turns.slice(0, turn + 1) : [];
      return unless(wishes.giveTurnBack(fighterOf(earlier.findLast((each) => !each.isDefeated))));
    }
    // After the last combatant, "Next turn" arrives as a new round, though a fighter with no token
    // may be still to go.
    const isLast = combat.turns.slice((combat.turn ?? -1) + 1).every((each) => each.isDefeated);
    return unless(
      isSameRound || isLast ? wishes.endTurn(fighterOf(combat.combatant)) : wishes.nextRound(),
    );
  });
  Hooks.on("preDeleteCombat", (combat, options) =>
    unless(!isOurs(options) && isTheFight(combat) && wishes.end()),
  );
  Hooks.on("preCreateCombatant", (combatant, _data, options) => {
    // A token that was placed with no connection has no character yet, only a linked actor.
    if (isOurs(options) || !(fighterOf(combatant) || linkOf(combatant.actor))) return;
    // Foundry offers its own die to a combatant with no initiative.
    combatant.updateSource({ initiative: combatant.initiative ?? 0 });
    return unless(isTheFight(combatant.parent) && wishes.join(entrantsOf([combatant])));
  });
  Hooks.on("preDeleteCombatant", (combatant, options) => {
    const character = !isOurs(options) && isTheFight(combatant.parent) && fighterOf(combatant);
    return unless(character && wishes.leave(character));
  });
  Hooks.on("preUpdateCombatant", (combatant, { initiative, hidden, defeated }, options) => {
    const character = !isOurs(options) && isTheFight(combatant.parent) && fighterOf(combatant);
    if (!character) return;
    if (typeof defeated === "boolean") return unless(wishes.down(character, defeated));
    if (typeof hidden === "boolean") return unless(wishes.show(character, !hidden));
    if (typeof initiative !== "number") return;
    const others = entrantsOf(combatant.parent?.turns ?? []).filter(
      (e) => e.character !== character,
    );
    const ahead = others.filter((each) => each.initiative > initiative);
    return unless(wishes.move(character, ahead.length + 1));
  });
  function markDown(effect: ActiveEffect, options: object, down: boolean) {
    const { parent } = effect;
    const character = parent?.documentName === "Actor" && characterOf(parent);
    return unless(
      !isOurs(options) && character && isDownMark(effect) && wishes.down(character, down),
    );
  }
  Hooks.on("preCreateActiveEffect", (effect, _data, options) => markDown(effect, options, true));
  Hooks.on("preDeleteActiveEffect", (effect, options) => markDown(effect, options, false));
}

/** The fight's combat. One that the GM has filled with its fighters is taken over. */
async function combatFor({ key, order }: Board, table: string) {
  const isMeant = (combat: Combat) =>
    !combat.started && entrantsOf(combat.turns).some(({ character }) => order.includes(character));
  const candidates = game.combats.filter(isMeant);
  const held =
    game.combats.find(isTheFight) ?? candidates.find(({ active }) => active) ?? candidates[0];
  const data = { _id: key, active: true, flags: { rollwire: { table } } };
  return held ?? (await Combat.create(data, withId()));
}

/** Where a fighter is on the map. One that has no token is listed by its actor, if it is in sight. */
function placeOf({ character, seen }: Piece, actor: Actor | undefined) {
  const token = tokenOf(character);
  if (token) return { tokenId: token.id, sceneId: token.parent?.id, actorId: token.actorId };
  return seen && actor ? { actorId: actor.id } : undefined;
}

export async function drawFight(
  board: Board,
  table: string,
  actorOf: (character: string) => Actor | undefined,
  portraits: Portraits,
): Promise<void> {
  for (const alone of game.combats.filter((each) => Boolean(each.flags.rollwire?.begunAlone))) {
    await patch(alone, { round: 0, turn: null, flags: { rollwire: { begunAlone: false } } });
  }
  if (!board.round) return void (await game.combats.find(isTheFight)?.delete(ours()));
  const combat = await combatFor(board, table);
  if (!combat) return;
  const fighters = board.order.flatMap((id) => {
    const piece = board.pieces.find(({ character }) => character === id);
    const place = piece && placeOf(piece, actorOf(id));
    // One that was listed by name alone is made again once it has a place, whose name it then takes.
    const held = combat.combatants.find(
      (each) => fighterOf(each) === id && Boolean(each.actorId || !place),
    );
    return piece && (held || place || piece.seen) ? [{ ...piece, held, place }] : [];
  });
  for (const combatant of combat.combatants.filter((each) => Boolean(fighterOf(each)))) {
    if (fighters.some(({ held }) => held?.id === combatant.id)) continue;
    // The GM put it there, and it was never in the fight: its actor may only just have been linked.
    const isTheGms = !combatant.flags.rollwire?.character;
    const isAFighter = board.order.includes(fighterOf(combatant) ?? "");
    await combatant.delete(ours());
    // Whoever is left out as the fight begins has been named already.
    if (combat.started && isTheGms && !isAFighter) notify(translate("combatantDropped"), WARNING);
  }
  const joining = [];
  for (const [index, { character, key, seen, held, place }] of fighters.entries()) {
    const isNameAlone = seen && !place && !held?.actorId;
    const wanted = {
      ...(!held?.token && place),
      ...(isNameAlone && { name: seen.name, img: await pictureOf(seen, held?.img, portraits) }),
      initiative: fighters.length - index,
      hidden: !seen,
      ...(seen && { defeated: seen.down }),
      flags: { rollwire: { character } },
    };
    if (held) await patch(held, wanted);
    else joining.push({ _id: key, ...wanted });
  }
  if (joining.length) await combat.createEmbeddedDocuments("Combatant", joining, withId());
  const turn = combat.turns.findIndex((each) => board.up && fighterOf(each) === board.up);
  const flags = { rollwire: { table } };
  await patch(combat, { round: board.round, turn: turn < 0 ? null : turn, flags });
}
