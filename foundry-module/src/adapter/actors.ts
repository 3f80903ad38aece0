/** Foundry's actors: whom each stands for, who owns it, and its bars and icons. */

import type { Appearance } from "../../../web/generated/protocol";
import { signed } from "../../../web/kit/words";
import { type Portraits, pictureOf } from "./pictures";
import { ACTOR_TYPE, type ActorLink, MODULE } from "./storage";
import { isVersion13, stored, translate } from "./world";
import { ours, patch, withId } from "./writing";

const SHEET_CLASS = `${MODULE}.RollwireSheet`;
const DOWN_ID = "rollwireIsDown00";
const ALWAYS_SHOW_ICON = 2;

export function registerActorType(): void {
  const { NumberField, SchemaField } = foundry.data.fields;
  const amount = () => new NumberField({ required: true, nullable: false, initial: 0 });
  const bar = () => new SchemaField({ value: amount(), max: amount() });
  class Bars extends foundry.abstract.TypeDataModel<foundry.data.fields.DataSchema, Actor> {
    static override defineSchema() {
      return { health: bar(), detriment: bar() };
    }
  }
  Object.assign(CONFIG.Actor.dataModels, { [ACTOR_TYPE]: Bars });
  // While this is empty Foundry reads the bars from each schema, and one entry would end that.
  if (foundry.utils.isEmpty(CONFIG.Actor.trackableAttributes)) return;
  const tracked = { bar: ["health", "detriment"], value: [] };
  Object.assign(CONFIG.Actor.trackableAttributes, { [ACTOR_TYPE]: tracked });
}

export const isOwnType = (actor: Actor) => (actor.type as string) === ACTOR_TYPE;

const atThisTable = <Link extends { table?: string }>(link: Link | null | undefined) =>
  link && link.table === stored("link")?.table ? link : undefined;

export const linkOf = (actor: Actor | null | undefined) => atThisTable(actor?.flags.rollwire?.link);

export function ownCharacterOf(token: TokenDocument | null | undefined): string | undefined {
  const link = atThisTable(token?.flags.rollwire);
  return link?.uuid === token?.uuid ? link?.character : undefined;
}

export function characterOf(actor: Actor | null | undefined): string | undefined {
  return ownCharacterOf(actor?.token) ?? linkOf(actor)?.character;
}

export const assignedCharacter = () => characterOf(game.user.character);

export function actors() {
  return game.actors.map((actor) => ({
    id: actor.id,
    name: actor.name,
    character: characterOf(actor),
  }));
}

export function actorFor({ character, creature }: Partial<ActorLink>) {
  return game.actors.find((actor) => {
    const link = linkOf(actor);
    return (
      Boolean(link) && (creature ? link?.creature === creature : link?.character === character)
    );
  });
}

/** A linked actor opens our sheet, under any game system. Unlinking gives it its own back. */
export async function linkActor(id: string, to?: ActorLink) {
  const actor = game.actors.get(id);
  if (!actor) return;
  const formerSheet = actor.flags.rollwire?.link?.formerSheet ?? actor.flags.core?.sheetClass ?? "";
  await actor.update({
    flags: {
      rollwire: { link: to ? { creature: "", ...to, formerSheet } : null },
      core: { sheetClass: to ? SHEET_CLASS : formerSheet },
    },
  });
}

interface NewActor {
  name: string;
  link?: ActorLink;
  /** A hero's tokens are all the same person, and each of a foe's is another. */
  isHero?: boolean;
  key?: string;
}

/** Undefined if the game system refuses the module's own type. */
export async function makeActor({ name, link, isHero = false, key }: NewActor) {
  const made = key && game.actors.get(key);
  if (made) return made;
  const { ALWAYS, HOVER, OWNER_HOVER } = CONST.TOKEN_DISPLAY_MODES;
  const { FRIENDLY, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  const data = {
    _id: key,
    name,
    type: ACTOR_TYPE as Actor.SubType,
    prototypeToken: {
      actorLink: isHero,
      disposition: isHero ? FRIENDLY : HOSTILE,
      displayName: isHero ? HOVER : OWNER_HOVER,
      displayBars: ALWAYS,
      bar1: { attribute: "health" },
      bar2: { attribute: "detriment" },
    },
    flags: {
      rollwire: { link: link ? { ...link, formerSheet: "" } : null },
      core: { sheetClass: SHEET_CLASS },
    },
  };
  const actor = await Actor.create(data, { keepId: Boolean(key) }).catch(console.warn);
  return actor ?? (key ? game.actors.get(key) : undefined);
}

/** Only a change of player is written, so whatever the GM sets by hand stands. */
export async function handActorTo(actor: Actor, player = ""): Promise<void> {
  const former = actor.flags.rollwire?.player ?? "";
  if (former === player) return;
  const { NONE, OWNER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
  const [taker, giver] = [game.users.get(player), game.users.get(former)];
  if (giver?.character?.id === actor.id) await patch(giver, { character: null });
  if (taker && !taker.character) await patch(taker, { character: actor.id });
  const ownership = { ...(giver && { [former]: NONE }), ...(taker && { [player]: OWNER }) };
  await patch(actor, { ownership, flags: { rollwire: { player } } });
}

export const isDownMark = ({ statuses }: ActiveEffect) =>
  statuses.has(CONFIG.specialStatusEffects.DEFEATED);

function effectsFor({ icons, down }: Appearance) {
  const effects = icons.map(({ key, name, amount }) => ({
    _id: key,
    name: amount ? `${name} ${signed(amount)}` : name,
    img: `icons/svg/${amount ? (amount > 0 ? "upgrade" : "downgrade") : "aura"}.svg`,
    // Version 13 draws an effect with no duration only if it has a status.
    statuses: [MODULE],
    flags: { rollwire: { icon: true as const } },
  }));
  const skull = {
    _id: DOWN_ID,
    name: translate("down"),
    img: "icons/svg/skull.svg",
    statuses: [CONFIG.specialStatusEffects.DEFEATED],
    flags: { rollwire: { icon: true as const }, core: { overlay: true } },
  };
  const drawn = isVersion13() ? {} : { showIcon: ALWAYS_SHOW_ICON };
  return [...effects, ...(down ? [skull] : [])].map((effect) => ({ ...effect, ...drawn }));
}

/** With nothing `seen`, it takes off all that the module put on. A system's own actor has no bars. */
export async function dressActor(actor: Actor, seen: Appearance | undefined): Promise<void> {
  const none = { value: 0, max: 0 };
  const system = { health: seen?.health ?? none, detriment: seen?.detriment ?? none };
  if (isOwnType(actor)) await patch(actor, { system });
  const wanted = seen ? effectsFor(seen) : [];
  for (const effect of actor.effects.contents) {
    const same = wanted.find(({ _id }) => _id === effect.id);
    if (same) await patch(effect, { name: same.name, img: same.img });
    else if (effect.flags.rollwire || (seen && isDownMark(effect))) await effect.delete(ours());
  }
  const missing = wanted.filter(({ _id }) => !actor.effects.has(_id));
  if (missing.length) await actor.createEmbeddedDocuments("ActiveEffect", missing, withId());
}

/** Gives the name and the picture to an actor that the module made. */
export async function identifyActor(actor: Actor, seen: Appearance, portraits: Portraits) {
  if (!isOwnType(actor)) return;
  const { name } = seen;
  const img = await pictureOf(seen, actor.img, portraits);
  const src = await pictureOf(seen, actor.prototypeToken.texture.src, portraits);
  await patch(actor, { name, img, prototypeToken: { name, texture: { src } } });
}
