/** Objects that have only the members that Foundry documents, and complain of any other. */

export const faults = [];

/** Recorded as well as thrown, so that a `catch` in the module cannot hide it. */
export function fault(message) {
  faults.push(message);
  throw new Error(message);
}

const PROBED_BY_THE_LANGUAGE = ["then", "toJSON"];

export function strict(name, target) {
  return new Proxy(target, {
    get(object, key, receiver) {
      const isKnown = key in object || typeof key === "symbol";
      if (!isKnown && !PROBED_BY_THE_LANGUAGE.includes(key)) fault(`${name} has no ${key}`);
      return Reflect.get(object, key, receiver);
    },
  });
}

export function checkKeys(name, given, allowed, required = "") {
  const names = (list) => list.split(" ").filter(Boolean);
  for (const key of Object.keys(given)) {
    if (!names(`${allowed} ${required}`).includes(key)) fault(`${name} takes no ${key}`);
  }
  for (const key of names(required)) {
    if (given[key] === undefined) fault(`${name} needs ${key}`);
  }
}

const CORE_HOOKS = `init ready canvasReady chatMessage clientSettingChanged controlToken
  dropCanvasData getSceneControlButtons hotbarDrop renderChatMessageHTML renderPlayers
  renderTokenHUD targetToken updateWorldTime userConnected`;
const DOCUMENT_HOOK =
  /^(create|update|delete|pre(Create|Update|Delete))(Actor|ActiveEffect|ChatMessage|Combat|Combatant|Scene|Token|User)$/;
const listeners = new Map();
let lastId = 0;

function on(hook, listener) {
  const isCore = CORE_HOOKS.split(/\s+/).includes(hook) || DOCUMENT_HOOK.test(hook);
  if (!isCore && !hook.startsWith("rollwire.")) fault(`No hook is called ${hook}`);
  listeners.set(++lastId, { hook, listener });
  return lastId;
}

const listenersOf = (name) =>
  [...listeners.values()].filter(({ hook }) => hook === name).map(({ listener }) => listener);

export const Hooks = strict("Hooks", {
  on,
  off: (_hook, id) => listeners.delete(id),
  once(hook, listener) {
    const id = on(hook, (...values) => listeners.delete(id) && listener(...values));
  },
  /** Nothing is awaited, so only a synchronous `false` cancels. */
  call: (hook, ...values) => listenersOf(hook).every((each) => each(...values) !== false),
  callAll(hook, ...values) {
    for (const listener of listenersOf(hook)) listener(...values);
  },
});

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (label, onclick) => element("button", { type: "button", onclick }, label);
