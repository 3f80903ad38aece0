/** The world's documents. The hub stores them, and sends every one to every client. */

import { checkKeys, fault, Hooks, strict } from "./strict.js";

const userId = new URLSearchParams(location.search).get("user");
export const world = await (await fetch("world")).json();
export const isVersion13 = world.generation === 13;
export const sheetClasses = {};
/** A test sets `posting` to "hang before storing" or "hang after storing", until it calls `wake`. */
export const mishaps = { posting: null, hung: 0 };

export const randomID = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => (byte % 36).toString(36)).join("");

class Document {
  constructor(source) {
    Object.assign(this, { flags: {} }, source, { id: source._id });
    // biome-ignore lint/correctness/noConstructorReturn: every instance is strict
    return strict(this.constructor.name, this);
  }

  static async create(data) {
    // biome-ignore lint/complexity/noThisInStatic: the subclass names the collection
    const kind = this.name;
    const source = { _id: randomID(), ...data };
    await write(kind, "create", source);
    return collections[kind].get(source._id);
  }

  async update(changes) {
    await write(this.constructor.name, "update", { ...changes, _id: this.id });
    return this;
  }

  get isAuthor() {
    return this.author === userId;
  }
}

class Setting extends Document {}

class User extends Document {
  get character() {
    return collections.Actor.get(this.characterId) ?? null;
  }

  can(permission) {
    return permission === "MACRO_SCRIPT" || fault(`No permission is called ${permission}`);
  }

  assignHotbarMacro(macro, slot) {
    return this.update({ hotbar: { [slot]: macro.id } });
  }
}

const sheets = new Map();

export class Actor extends Document {
  /** Null stands for the game system's own sheet. */
  get sheet() {
    const Sheet = sheetClasses[this.flags.core?.sheetClass];
    if (Sheet && !sheets.has(this.id)) sheets.set(this.id, new Sheet({ document: this }));
    return sheets.get(this.id) ?? null;
  }
}

export class Macro extends Document {
  static create(data) {
    checkKeys("Macro.create", data, "img flags", "name type command");
    return Document.create.call(Macro, { ...data, author: userId });
  }
}

export class Roll {
  constructor(data) {
    this.total = data.total;
    this.toJSON = () => data;
  }

  static fromData(data) {
    checkKeys("Roll", data, "", "class formula terms total evaluated options dice");
    const dice = data.terms.filter((term) => term.class === "Die");
    for (const die of dice) {
      checkKeys("Die", die, "", "class number faces modifiers results evaluated options");
      const extra = die.results.filter(({ exploded, rerolled }) => exploded || rerolled).length;
      if (die.results.length !== die.number + extra)
        fault("A die term has the wrong number of results");
    }
    const written = data.terms.map((term) => term.operator ?? `${term.number}d${term.faces}`);
    const faces = dice
      .flatMap((die) => die.results.filter(({ active }) => active))
      .map(({ count, result }) => count ?? result);
    if (![data, ...data.terms].every((part) => part.evaluated)) fault("A roll is unevaluated");
    if (written.join(" ") !== data.formula) fault("A roll's formula is not its terms");
    if (faces.reduce((sum, face) => sum + face) !== data.total) fault("A roll's total is wrong");
    return strict("Roll", new Roll(data));
  }
}

const KEPT_TAGS = "div p span small strong em b i s dl dt dd ul ol li details summary".split(" ");

function checkContent(content) {
  if (/\[\[[^/].*?]]/.test(content)) fault("Foundry would roll the inline dice in this message");
  for (const node of new DOMParser()
    .parseFromString(content, "text/html")
    .body.querySelectorAll("*")) {
    const stripped = node.getAttributeNames().some((name) => !/^(class|title|data-.*)$/.test(name));
    if (stripped || !KEPT_TAGS.includes(node.localName)) fault(`Foundry strips ${node.outerHTML}`);
  }
}

async function hangIf(moment) {
  if (mishaps.posting !== moment) return;
  mishaps.hung++;
  await new Promise((resolve) => Object.assign(mishaps, { wake: resolve }));
}

export class ChatMessage extends Document {
  static async create({ _id, ...data }, options = {}) {
    const [option, open] = isVersion13 ? ["rollMode", "publicroll"] : ["messageMode", "public"];
    checkKeys(
      "ChatMessage.create",
      data,
      "author speaker content flavor rolls whisper blind flags",
    );
    checkKeys("ChatMessage.create's options", options, `keepId ${option}`);
    checkContent(data.content);
    if (!data.rolls.every((roll) => roll instanceof Roll)) fault("`rolls` must hold Rolls");
    if (options.keepId && !/^[a-zA-Z0-9]{16}$/.test(_id)) fault(`${_id} is not a document id`);
    const mode = options[option] ?? game.settings.get("core", option);
    const source = {
      ...data,
      ...(options.keepId && { _id }),
      whisper: mode === open ? [] : ["gm"],
    };
    await hangIf("hang before storing");
    const message = await Document.create.call(ChatMessage, source);
    await hangIf("hang after storing");
    return message;
  }

  update(changes) {
    checkContent(changes.content);
    return super.update(changes);
  }

  static getSpeaker(options) {
    checkKeys("getSpeaker", options, "scene actor token alias");
    const { actor, alias } = options;
    return {
      scene: "scene",
      actor: actor.id,
      token: `token-${actor.id}`,
      alias: alias ?? actor.name,
    };
  }
}

const KINDS = { Setting, User, Actor, Macro, ChatMessage };
const held = Object.fromEntries(Object.keys(KINDS).map((kind) => [kind, new Map()]));

function collection(kind) {
  const all = () => [...held[kind].values()];
  return strict(`The ${kind} collection`, {
    get: (id) => held[kind].get(id),
    find: (fits) => all().find(fits),
    map: (change) => all().map(change),
    get contents() {
      return all();
    },
  });
}

export const collections = Object.fromEntries(Object.keys(KINDS).map((k) => [k, collection(k)]));
export const currentUser = () => collections.User.get(userId);
export const changes = new EventTarget();
let applied = 0;

function apply({ kind, action, source, changed }) {
  const old = action === "update" && held[kind].get(source._id);
  const document = old ? Object.assign(old, source) : new KINDS[kind](source);
  held[kind].set(source._id, document);
  if (old && "sheetClass" in (changed.flags?.core ?? {})) {
    sheets.get(old.id)?.close();
    sheets.delete(old.id);
  }
  applied++;
  return document;
}

for (const change of world.log) apply(change);

export async function listen() {
  for (;;) {
    for (const change of await (await fetch(`changes?after=${applied}`)).json()) {
      const document = apply(change);
      Hooks.callAll(`${change.action}${change.kind}`, document);
      changes.dispatchEvent(new CustomEvent("change", { detail: { ...change, document } }));
    }
  }
}

export async function write(kind, action, changed) {
  const body = JSON.stringify({ user: userId, kind, action, changed });
  const { count, forbidden, rejected } = await (
    await fetch("write", { method: "POST", body })
  ).json();
  if (forbidden) fault(forbidden);
  if (rejected) throw new Error(rejected);
  while (applied < count) {
    await new Promise((resolve) => changes.addEventListener("change", resolve, { once: true }));
  }
}
