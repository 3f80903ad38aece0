/** Users, settings, macros, rolls and chat messages. */

import { collection, create, Document, isVersion13, KINDS, userId } from "./store.js";
import { checkKeys, fault, strict } from "./strict.js";

/**
 * A test sets `posting` to "hang before storing" or "hang after storing", until it calls `wake`,
 * or to "refuse dice" or "refuse all".
 */
export const mishaps = { posting: null, hung: 0 };

class Setting extends Document {
  static fields = "value";
}

class User extends Document {
  static fields = "name isGM active character hotbar";
  targets = new Set();

  get character() {
    return collection("Actor").get(this.source.character) ?? null;
  }

  set character(_id) {}

  can(permission) {
    return permission === "MACRO_SCRIPT" || fault(`No permission is called ${permission}`);
  }

  assignHotbarMacro(macro, slot) {
    return this.update({ hotbar: { [slot]: macro.id } });
  }
}

export const currentUser = () => collection("User").get(userId);

export class Macro extends Document {
  static fields = "name type command img author";

  static create(data) {
    checkKeys("Macro.create", data, "img flags", "name type command");
    return create("Macro", { ...data, author: userId });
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
  static fields = "author speaker content flavor rolls sound whisper blind";
  static defaults = { rolls: [], speaker: {}, author: userId };

  static async create(data, options = {}) {
    const [option, open] = isVersion13 ? ["rollMode", "publicroll"] : ["messageMode", "public"];
    checkKeys("ChatMessage.create's options", options, `keepId ${option}`);
    checkContent(data.content);
    const { rolls = [] } = data;
    if (!rolls.every((roll) => roll instanceof Roll)) fault("`rolls` must hold Rolls");
    const mode = options[option] ?? game.settings.get("core", option);
    const stored = {
      rolls: rolls.map((roll) => roll.toJSON()),
      whisper: mode === open ? [] : ["gm"],
    };
    await hangIf("hang before storing");
    const message = await create("ChatMessage", { ...data, ...stored }, options);
    await hangIf("hang after storing");
    return message;
  }

  isValid() {
    return (
      mishaps.posting !== "refuse all" && !(mishaps.posting === "refuse dice" && this.rolls[0])
    );
  }

  update(changes) {
    checkContent(changes.content);
    return super.update(changes);
  }

  static getSpeaker(options) {
    checkKeys("getSpeaker", options, "scene actor token alias");
    const { actor, alias } = options;
    const token = actor.token ?? canvas.scene.tokens.find(({ actorId }) => actorId === actor.id);
    return { scene: "scene", actor: actor.id, token: token?.id, alias: alias ?? actor.name };
  }
}

Object.assign(KINDS, { Setting, User, Macro, ChatMessage });
