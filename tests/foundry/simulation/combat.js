/** Combats, combatants, and the tracker in the sidebar. */

import { collection, create, Document, KINDS } from "./store.js";
import { button, element } from "./strict.js";

export class Combat extends Document {
  static fields = "scene active round turn";
  static defaults = { scene: null, active: false, round: 0, turn: null };
  static create = (data, options) => create("Combat", data, options);

  get combatants() {
    return collection("Combatant", this.id);
  }

  get turns() {
    const score = ({ initiative }) => initiative ?? -1e9;
    return this.combatants.contents.sort((a, b) => score(b) - score(a) || (a.id > b.id ? 1 : -1));
  }

  get combatant() {
    return this.turns[this.turn];
  }

  get started() {
    return this.round > 0;
  }

  startCombat() {
    return this.update({ round: 1, turn: 0 });
  }

  nextTurn() {
    const turn = (this.turn ?? -1) + 1;
    if (turn >= this.turns.length) return this.nextRound();
    return this.update({ round: this.round, turn }, { direction: 1 });
  }

  nextRound() {
    return this.update({ round: this.round + 1, turn: 0 }, { direction: 1 });
  }

  previousTurn() {
    const { round, turn, turns } = this;
    const earlier = turn ? { round, turn: turn - 1 } : { round: round - 1, turn: turns.length - 1 };
    return this.update(earlier, { direction: -1 });
  }
}

class Combatant extends Document {
  static fields = "name img tokenId sceneId actorId initiative hidden defeated";
  static defaults = {
    name: null,
    img: null,
    actorId: null,
    tokenId: null,
    initiative: null,
    hidden: false,
    defeated: false,
  };

  get parent() {
    return collection("Combat").get(this.within);
  }

  get token() {
    return collection("Token", this.source.sceneId).get(this.source.tokenId) ?? null;
  }

  get actor() {
    return this.token?.actor ?? collection("Actor").get(this.source.actorId) ?? null;
  }

  get isDefeated() {
    return (
      this.defeated || Boolean(this.actor?.effects.find(({ statuses }) => statuses.has("dead")))
    );
  }
}

Object.assign(KINDS, { Combat, Combatant });

const viewedCombat = () => game.combats.contents.findLast(({ active }) => active);

export async function toggleCombatant({ id, actorId, hidden }) {
  const combat = viewedCombat() ?? (await Combat.create({ scene: "scene", active: true }));
  const old = combat.combatants.find(({ tokenId }) => tokenId === id);
  const data = { tokenId: id, sceneId: "scene", actorId, hidden };
  await (old ? old.delete() : combat.createEmbeddedDocuments("Combatant", [data]));
}

function row(combatant) {
  const { hidden, initiative, isDefeated, parent } = combatant;
  async function defeat() {
    await combatant.update({ defeated: !isDefeated });
    await combatant.actor?.toggleStatusEffect("dead", { active: !isDefeated });
  }
  const score = element("input", { value: initiative, ariaLabel: "Initiative", size: 2 });
  score.onchange = () => combatant.update({ initiative: Number(score.value) });
  const states = { up: parent.combatant === combatant, defeated: isDefeated, hidden };
  return element(
    "li",
    {
      className: Object.keys(states)
        .filter((state) => states[state])
        .join(" "),
    },
    element("b", {}, combatant.name ?? combatant.token?.name ?? combatant.actor?.name ?? "Unknown"),
    initiative === null ? button("Roll d20") : score,
    button("Defeat", defeat),
    button("Hide", () => combatant.update({ hidden: !hidden })),
  );
}

export function drawTracker(place) {
  const combat = viewedCombat();
  if (!combat) return place.replaceChildren();
  const seen = combat.turns.filter(({ hidden }) => !hidden || game.user.isGM);
  place.replaceChildren(
    element("h4", {}, combat.started ? `Round ${combat.round}` : "Not started"),
    element("ol", {}, ...seen.map(row)),
    button("Begin", () => combat.startCombat()),
    button("Previous turn", () => combat.previousTurn()),
    button("Next turn", () => combat.nextTurn()),
    button("Next round", () => combat.nextRound()),
    button("End combat", () => combat.delete()),
  );
}
