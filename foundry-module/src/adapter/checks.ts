/** Tries the module's writes on scratch documents in the real Foundry, and removes them again. */

import { dressActor, makeActor } from "./actors";
import { postCard } from "./chat";
import { isVersion13, randomKey, type TranslationKey, translate } from "./world";
import { ours, patch, withId } from "./writing";

/** Resolves with whether Foundry did what the module counts on. */
export type Check = [name: TranslationKey, run: () => Promise<unknown>];

export function scratchChecks(): Check[] {
  const [key, name] = [randomKey(), translate("scratch")];
  const bar = { value: 2, max: 5 };
  const seen = { name, face: "", health: bar, detriment: bar, down: true, icons: [{ key, name }] };
  const actor = () => game.actors.get(key);
  const combat = () => game.combats.get(key);
  const card = () => game.messages.find(({ flags }) => flags.rollwire?.key === key);

  async function checkActor() {
    const made = await makeActor({ name, key, isHero: true });
    if (made) await dressActor(made, seen);
    return (made?.system as Partial<typeof seen> | undefined)?.health?.value === bar.value;
  }

  async function checkIcon() {
    const effect = actor()?.effects.get(key);
    return isVersion13() ? effect?.isTemporary : effect && "showIcon" in effect;
  }

  async function checkToken() {
    const token = await actor()?.getTokenDocument({ x: 0, y: 0 });
    return token?.actorId === key && token.bar1.attribute === "health";
  }

  async function checkCombat() {
    const made = await Combat.create({ _id: key }, withId());
    const places = [1, 2].map((initiative) => ({ _id: randomKey(), initiative }));
    await made?.createEmbeddedDocuments("Combatant", places, withId());
    if (made) await patch(made, { round: 1, turn: 0 });
    return made?.combatant?.id === places[1]?._id;
  }

  async function checkTurn() {
    let direction: unknown;
    const hook = Hooks.on("preUpdateCombat", ({ id }, _changes, options) => {
      if (id !== key) return;
      ({ direction } = options as { direction?: number });
      return false;
    });
    await combat()
      ?.nextTurn()
      .finally(() => Hooks.off("preUpdateCombat", hook));
    return direction === 1 && combat()?.turn === 0;
  }

  async function checkCard() {
    const flags = { table: "", key, entries: [] };
    const dice = [{ sides: 10, face: 7, counts: 1 }];
    await postCard({ flags, html: `<p>${name}</p>`, alias: name, dice });
    return card()?.id === key && card()?.rolls[0]?.total === 7;
  }

  async function checkLink() {
    const html = await foundry.applications.ux.TextEditor.implementation.enrichHTML("[[/rw Bow]]");
    return html.includes("rollwire-link");
  }

  async function tidy() {
    const left = () => [card(), combat(), actor()].filter((each) => each !== undefined);
    for (const document of left()) await document.delete(ours());
    return left().length === 0;
  }

  return [
    ["actorCheck", checkActor],
    ["iconCheck", checkIcon],
    ["tokenCheck", checkToken],
    ["combatCheck", checkCombat],
    ["turnCheck", checkTurn],
    ["cardCheck", checkCard],
    ["linkCheck", checkLink],
    ["tidyCheck", tidy],
  ];
}
