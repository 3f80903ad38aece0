/** Foundry's tokens: those on the map, the selected and the targeted. */

import type { Appearance } from "../../../web/generated/protocol";
import { characterOf, isOwnType, linkOf, ownCharacterOf } from "./actors";
import { type Portraits, pictureOf } from "./pictures";
import { MODULE } from "./storage";
import { isOurs, patch } from "./writing";

const WATCHED = [
  "canvasReady",
  "updateScene",
  "createToken",
  "updateToken",
  "deleteToken",
  "createActiveEffect",
  "deleteActiveEffect",
  "createCombat",
  "updateCombat",
  "deleteCombat",
  "createCombatant",
  "updateCombatant",
  "deleteCombatant",
] as const;

export function onSceneChange(react: () => void): void {
  for (const hook of WATCHED) Hooks.on(hook, () => react());
}

function charactersOf(tokens: Iterable<{ actor: Actor | null }>) {
  return [...new Set([...tokens].flatMap(({ actor }) => characterOf(actor) ?? []))];
}

export interface NamedToken {
  character: string;
  /** The token's, which need not be the character's. */
  name: string;
}

/** The characters of the selected tokens. `isUnlinked` when there are tokens, but none has one. */
export function selection() {
  const tokens = canvas.tokens?.controlled ?? [];
  const characters = charactersOf(tokens);
  return { characters, isUnlinked: tokens.length > 0 && characters.length === 0 };
}

export const targetedCharacters = () => charactersOf(game.user.targets);

export const onTargets = (react: () => void) => void Hooks.on("targetToken", () => react());

/** `react` is told of each token in plain sight that a player targets. */
export function onPlayersTarget(react: (token: NamedToken) => void): void {
  Hooks.on("targetToken", (user, { actor, document }, isTargeted) => {
    const character = characterOf(actor);
    const { name, hidden } = document;
    if (character && isTargeted && !user.isGM && !hidden) react({ character, name });
  });
}

export function isTargetedByAPlayer(character: string): boolean {
  const targets = game.users.filter((user) => !user.isGM).flatMap((user) => [...user.targets]);
  return charactersOf(targets.filter(({ document }) => !document.hidden)).includes(character);
}

const isInPlay = (scene: Scene) => scene.active || scene.isView;

/** Every token of a linked actor, starting with the scenes that are in play. */
export function linkedTokens() {
  const scenes = game.scenes.contents.toSorted((a, b) => Number(isInPlay(b)) - Number(isInPlay(a)));
  return scenes.flatMap((scene) =>
    scene.tokens.contents.flatMap((token) => {
      const link = linkOf(game.actors.get(token.actorId ?? ""));
      if (!link) return [];
      const own = token.actorLink ? undefined : ownCharacterOf(token);
      const { uuid, actorLink } = token;
      const agreedName = token.flags.rollwire?.name ?? undefined;
      const isOneOfMany = !actorLink;
      return [{ token, uuid, link, own, agreedName, isOneOfMany, isInPlay: isInPlay(scene) }];
    }),
  );
}

export type LinkedToken = ReturnType<typeof linkedTokens>[number];

export function tokenOf(character: string) {
  return linkedTokens().find(({ own, link }) => (own ?? link.character) === character)?.token;
}

/** A pasted token has the flags of its original, but has yet to agree on a name with its character. */
export async function linkToken({ token, uuid, link }: LinkedToken, character: string) {
  await patch(token, { flags: { rollwire: { table: link.table, character, uuid, name: null } } });
}

const named = (name: string) => ({ name, flags: { rollwire: { name } } });

export const nameToken = ({ token }: LinkedToken, name: string) => patch(token, named(name));

export async function identifyToken(
  { token }: LinkedToken,
  seen: Appearance,
  portraits: Portraits,
) {
  if (!token.actor || !isOwnType(token.actor)) return;
  const src = await pictureOf(seen, token.texture.src, portraits);
  await patch(token, { ...named(seen.name), texture: { src } });
}

/** `react` is told when this user renames an actor or a token of the module's own type. */
export function onRenaming(react: (renamed: NamedToken, kind: "actor" | "token") => void): void {
  function hear(actor: Actor | null, name: string, kind: "actor" | "token", options: object) {
    const character = actor && isOwnType(actor) && !isOurs(options) && characterOf(actor);
    if (character) react({ character, name }, kind);
  }
  Hooks.on("preUpdateActor", (actor, { name }, options) => {
    if (name && name !== actor.name) hear(actor, name, "actor", options);
  });
  Hooks.on("preUpdateToken", (token, { name }, options) => {
    if (name && name !== token.name) hear(token.actor, name, "token", options);
  });
}

/** `actorFor` finds or makes the actor of what was dragged from one of our views. */
export function onMapDrop<Dropped extends { name: string }>(
  actorFor: (dropped: Dropped) => Promise<Actor | undefined>,
) {
  async function place(dropped: Dropped & Canvas.Point, hidden: boolean) {
    const { scene, grid } = canvas;
    const actor = await actorFor(dropped);
    if (!actor || !scene || !grid) return;
    // The actor may be older than a disguise, and so have the true name.
    const { name } = dropped;
    const token = await actor.getTokenDocument({ ...grid.getTopLeftPoint(dropped), name, hidden });
    await scene.createEmbeddedDocuments("Token", [token.toObject()]);
  }
  Hooks.on("dropCanvasData", (_canvas, data, { altKey }) => {
    if ((data as { type?: string }).type !== MODULE) return;
    void place(data as unknown as Dropped & Canvas.Point, altKey);
    return false;
  });
}
