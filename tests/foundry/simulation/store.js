/** Documents in general. The hub stores them, and sends every one to every client. */

import { checkKeys, fault, Hooks, strict } from "./strict.js";

export const userId = new URLSearchParams(location.search).get("user");
export const world = await (await fetch(`world?user=${userId}`)).json();
export const isVersion13 = world.generation === 13;
export const changes = new EventTarget();
/** The class of each kind of document, by its name. */
export const KINDS = {};

const held = new Map();
let applied = 0;

export const randomID = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => (byte % 36).toString(36)).join("");

const isObject = (value) => value?.constructor === Object;

export function merged(old, changed) {
  if (!isObject(old) || !isObject(changed)) return changed;
  const parts = Object.entries(changed).map(([key, value]) => [key, merged(old[key], value)]);
  return { ...old, ...Object.fromEntries(parts) };
}

export function diffObject(old, other) {
  const parts = Object.entries(other).flatMap(([key, value]) => {
    if (!isObject(value) || !isObject(old[key])) {
      return JSON.stringify(value) === JSON.stringify(old[key]) ? [] : [[key, value]];
    }
    const inner = diffObject(old[key], value);
    return Object.keys(inner).length ? [[key, inner]] : [];
  });
  return Object.fromEntries(parts);
}

/** `within` is the id of the document that these are embedded in. */
export function collection(kind, within = null) {
  const all = () =>
    [...held.values()].filter((each) => each.kind === kind && each.within === within);
  return strict(`The ${kind} collection`, {
    get: (id) => held.get([kind, within, id].join()),
    has: (id) => held.has([kind, within, id].join()),
    find: (fits) => all().find(fits),
    filter: (fits) => all().filter(fits),
    map: (change) => all().map(change),
    [Symbol.iterator]: () => all().values(),
    get contents() {
      return all();
    },
  });
}

/** One that fails validation, or that a hook vetoes, resolves empty. */
export async function create(kind, { _id, ...data }, options = {}, within = null) {
  if (options.keepId && !/^[a-zA-Z0-9]{16}$/.test(_id)) fault(`${_id} is not a document id`);
  const source = { ...data, _id: options.keepId ? _id : randomID() };
  const draft = new KINDS[kind](kind, source, within);
  if (!draft.isValid() || !Hooks.call(`preCreate${kind}`, draft, data, options, userId)) return;
  await write(kind, "create", draft.toObject(), within);
  return collection(kind, within).get(source._id);
}

export class Document {
  static defaults = {};
  /** The fields that may be written, besides `_id` and `flags`. */
  static fields = "";

  constructor(kind, source, within) {
    Object.assign(this, { kind, within, id: source._id, flags: {}, source: {} });
    this.updateSource(merged(this.constructor.defaults, source));
    // biome-ignore lint/correctness/noConstructorReturn: every instance is strict
    return strict(kind, this);
  }

  updateSource(changed) {
    checkKeys(this.kind, changed, `_id flags ${this.constructor.fields}`);
    this.source = merged(this.source, changed);
    Object.assign(this, this.source);
  }

  isValid() {
    return true;
  }

  toObject() {
    return structuredClone(this.source);
  }

  async update(changed, options = {}) {
    checkKeys(this.kind, changed, `flags ${this.constructor.fields}`);
    if (!Hooks.call(`preUpdate${this.kind}`, this, changed, options, userId)) return;
    await write(this.kind, "update", { ...changed, _id: this.id }, this.within);
    return this;
  }

  async delete(options = {}) {
    if (!Hooks.call(`preDelete${this.kind}`, this, options, userId)) return;
    await write(this.kind, "delete", { _id: this.id }, this.within);
    return this;
  }

  async createEmbeddedDocuments(kind, list, options) {
    const made = await Promise.all(list.map((data) => create(kind, data, options, this.id)));
    return made.filter(Boolean);
  }

  get isAuthor() {
    return this.author === userId;
  }
}

function apply({ kind, action, source, changed, within }) {
  applied++;
  if (action === "relay") return;
  const key = [kind, within, source._id].join();
  const document = action === "create" ? new KINDS[kind](kind, source, within) : held.get(key);
  if (action === "update") document.updateSource(changed);
  if (action === "delete") held.delete(key);
  else held.set(key, document);
  return document;
}

export function load() {
  for (const change of world.log) apply(change);
}

export async function listen() {
  for (;;) {
    for (const change of await (await fetch(`changes?after=${applied}`)).json()) {
      const document = apply(change);
      if (!document) changes.dispatchEvent(new CustomEvent("relay", { detail: change.changed }));
      changes.dispatchEvent(new CustomEvent("change", { detail: { ...change, document } }));
      Hooks.callAll(`${change.action}${change.kind}`, document);
    }
  }
}

export async function write(kind, action, changed, within = null) {
  const body = JSON.stringify({ user: userId, kind, action, changed, within });
  const { count, forbidden, rejected } = await (
    await fetch("write", { method: "POST", body })
  ).json();
  if (forbidden) fault(forbidden);
  if (rejected) throw new Error(rejected);
  while (applied < count) {
    await new Promise((resolve) => changes.addEventListener("change", resolve, { once: true }));
  }
}
