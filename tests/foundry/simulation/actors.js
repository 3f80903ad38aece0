/** Actors, their effects, and their tokens on a scene. */

import {
  changes,
  collection,
  create,
  Document,
  isVersion13,
  KINDS,
  merged,
  world,
} from "./store.js";
import { checkKeys, fault, strict } from "./strict.js";

export const DEFAULT_TOKEN = "icons/svg/mystery-man.svg";
export const sheetClasses = {};
export const CONFIG = strict("CONFIG", {
  Actor: strict("CONFIG.Actor", { dataModels: {}, trackableAttributes: {} }),
  TextEditor: strict("CONFIG.TextEditor", { enrichers: [] }),
  sounds: strict("CONFIG.sounds", { dice: "sounds/dice.wav" }),
  specialStatusEffects: strict("CONFIG.specialStatusEffects", { DEFEATED: "dead" }),
});
/** The actor types that the manifest declares, with the module's prefix. */
export const moduleTypes = [];

export class TypeDataModel {}

export class SchemaField {
  constructor(fields) {
    this.clean = (given = {}) => {
      checkKeys("An actor's system data", given, Object.keys(fields).join(" "));
      const cleaned = Object.entries(fields).map(([key, field]) => [key, field.clean(given[key])]);
      return Object.fromEntries(cleaned);
    };
  }
}

export class NumberField {
  constructor(options) {
    checkKeys("NumberField", options, "required nullable integer min initial");
    this.clean = (given = options.initial) => given;
  }
}

const sheets = new Map();

changes.addEventListener("change", ({ detail: { kind, changed } }) => {
  if (kind !== "Actor" || !("sheetClass" in (changed.flags?.core ?? {}))) return;
  sheets.get(changed._id)?.close();
  sheets.delete(changed._id);
});

export class Actor extends Document {
  static fields = "name type img system ownership prototypeToken";
  static defaults = {
    img: DEFAULT_TOKEN,
    ownership: { default: 0 },
    prototypeToken: { actorLink: false, texture: { src: DEFAULT_TOKEN } },
    system: {},
  };
  static create = (data, options) => create("Actor", data, options);
  token = null;
  documentName = "Actor";

  /** Some game systems refuse a module's actor types. */
  isValid() {
    if (!moduleTypes.includes(this.type)) fault(`No actor type is called ${this.type}`);
    const schema = new SchemaField(CONFIG.Actor.dataModels[this.type].defineSchema());
    this.updateSource({ system: schema.clean(this.system) });
    return world.takes_sub_types;
  }

  get uuid() {
    return this.token?.id ?? this.id;
  }

  /** An unlinked token's actor has its base actor's effects, and its own. */
  get effects() {
    const own = collection("ActiveEffect", this.uuid);
    if (this.token && collection("ActiveEffect", this.id).contents.length) {
      fault("An effect on a base actor shows on every one of its tokens");
    }
    return own;
  }

  /** Null stands for the game system's own sheet. */
  get sheet() {
    const Sheet = sheetClasses[this.flags.core?.sheetClass];
    if (Sheet && !sheets.has(this.uuid)) sheets.set(this.uuid, new Sheet({ document: this }));
    return sheets.get(this.uuid) ?? null;
  }

  update(changed, options) {
    if (changed.system && !moduleTypes.includes(this.type)) fault("That is the system's own data");
    return this.token ? this.token.update({ delta: changed }) : super.update(changed, options);
  }

  createEmbeddedDocuments(kind, list, options) {
    return Promise.all(list.map((data) => create(kind, data, options, this.uuid)));
  }

  toggleStatusEffect(status, { active }) {
    const effect = this.effects.find(({ statuses }) => statuses.has(status));
    if (effect && !active) return effect.delete();
    const data = { name: "Dead", img: "icons/svg/skull.svg", statuses: [status] };
    if (!effect && active) return this.createEmbeddedDocuments("ActiveEffect", [data]);
  }

  async getTokenDocument(data) {
    const source = { name: this.name, ...this.prototypeToken, actorId: this.id, ...data };
    return new Token("Token", source, null);
  }
}

class ActiveEffect extends Document {
  static fields = `name img statuses ${isVersion13 ? "" : "showIcon"}`;

  updateSource(changed) {
    super.updateSource(changed);
    this.statuses = new Set(this.source.statuses);
  }

  get parent() {
    return collection("Actor").get(this.within) ?? canvas.scene.tokens.get(this.within).actor;
  }

  get isTemporary() {
    return this.statuses.size > 0;
  }

  /** Version 13 draws an effect that has a status, and version 14 one that says to. */
  get isDrawn() {
    return isVersion13 ? this.isTemporary : this.source.showIcon === 2;
  }
}

class Token extends Document {
  static fields =
    "name actorId actorLink delta hidden texture x y disposition displayName displayBars bar1 bar2";
  static defaults = { actorLink: false, delta: {}, hidden: false, texture: { src: DEFAULT_TOKEN } };

  get parent() {
    return collection("Scene").get(this.within);
  }

  get uuid() {
    return `Scene.${this.within}.Token.${this.id}`;
  }

  get actor() {
    const base = collection("Actor").get(this.actorId) ?? null;
    if (!base || this.actorLink) return base;
    return Object.assign(new Actor("Actor", merged(base.source, this.delta), null), {
      token: this,
    });
  }

  async delete(options) {
    await super.delete(options);
    for (const combat of game.combats) {
      await combat.combatants.find(({ tokenId }) => tokenId === this.id)?.delete();
    }
  }
}

class Scene extends Document {
  static fields = "name active";

  get tokens() {
    return collection("Token", this.id);
  }

  get isView() {
    return this.id === "scene";
  }
}

Object.assign(KINDS, { Actor, ActiveEffect, Token, Scene });
