/** ApplicationV2, its actor sheet, and notifications. */

import { sheetClasses } from "./actors.js";
import { checkKeys, element, fault, strict } from "./strict.js";

let opened = 0;
let topmost = 100;

export class ApplicationV2 {
  static DEFAULT_OPTIONS = {};
  element = null;
  events = new EventTarget();

  constructor(options = {}) {
    const defaults = this.constructor.DEFAULT_OPTIONS;
    checkKeys("DEFAULT_OPTIONS", defaults, "id classes tag window position actions form");
    checkKeys("window", defaults.window ?? {}, "title icon resizable");
    checkKeys("position", defaults.position ?? {}, "top left width height");
    this.options = { tag: "div", ...defaults, ...options };
    // biome-ignore lint/correctness/noConstructorReturn: every instance is strict
    return strict("ApplicationV2", this);
  }

  get title() {
    return game.i18n.localize(this.options.window.title);
  }

  /** As in Foundry, the first contents are put in before the frame joins the page. */
  async render(options) {
    const isFirst = !this.element;
    if (isFirst && options !== true && !options?.force) return this;
    this.element ??= frameFor(this);
    const result = await this._renderHTML({}, options);
    this._replaceHTML(result, this.element.querySelector(".window-content"), options);
    if (isFirst) document.body.append(this.element);
    this.element.style.zIndex = ++topmost;
    return this;
  }

  async close() {
    if (!this.element) return this;
    this.element.remove();
    this.element = null;
    this.events.dispatchEvent(new Event("close"));
    return this;
  }

  addEventListener(type, listener, options) {
    if (type !== "close") fault(`No window is simulated to emit ${type}`);
    this.events.addEventListener(type, listener, options);
  }
}

function frameFor(application) {
  const { id = "", tag, classes, position } = application.options;
  const close = element("button", { type: "button", onclick: () => application.close() }, "×");
  close.ariaLabel = "Close Window";
  const frame = element(
    tag,
    { id, className: ["application", ...classes].join(" ") },
    element("header", { className: "window-header" }, element("h1", {}, application.title), close),
    element("section", { className: "window-content" }),
  );
  const offset = 20 * (opened++ % 4);
  const { width, height } = position;
  frame.style.cssText = `width:${width}px;height:${height}px;left:${200 + offset}px;top:${10 + offset}px`;
  frame.addEventListener("submit", () => fault("A form of the module submitted Foundry's own"));
  return frame;
}

export class ActorSheetV2 extends ApplicationV2 {
  constructor(options) {
    super({ ...options, tag: "form" });
  }

  get actor() {
    return this.options.document;
  }

  get title() {
    return this.actor.name;
  }
}

export const DocumentSheetConfig = strict("DocumentSheetConfig", {
  registerSheet(documentClass, scope, Sheet, options) {
    checkKeys("registerSheet", options, "label types makeDefault canBeDefault canConfigure");
    if (documentClass !== window.Actor) fault("Only actors have sheets here");
    game.i18n.localize(options.label);
    sheetClasses[`${scope}.${Sheet.name}`] = Sheet;
  },
});

const NOTIFICATION_MS = 5000;
const MOST_SHOWN = 5;

const escaped = (text) => element("p", {}, text).innerHTML;
const queued = new Map();
const shown = new Set();

function showQueued() {
  for (const [notification, { item, permanent }] of queued) {
    if (shown.size === MOST_SHOWN) return;
    queued.delete(notification);
    shown.add(Object.assign(notification, { element: item }));
    document.querySelector("#notifications").prepend(item);
    if (!permanent) setTimeout(() => notifications.remove(notification), NOTIFICATION_MS);
  }
}

/** Five show at a time, for five seconds each. The message is HTML, as it is in Foundry. */
export const notifications = strict("ui.notifications", {
  notify(message, type, options) {
    checkKeys("notify", options, "permanent progress localize console escape clean format");
    if (!["info", "warning", "error", "success"].includes(type)) fault(`No type is ${type}`);
    const values = Object.entries(options.format ?? {}).map(([key, text]) => [key, escaped(text)]);
    const html = options.format ? game.i18n.format(message, Object.fromEntries(values)) : message;
    const notification = strict("Notification", { element: undefined });
    const item = element("li", { className: `notification ${type}`, innerHTML: html });
    item.onclick = () => notifications.remove(notification);
    queued.set(notification, { item, permanent: options.permanent });
    showQueued();
    return notification;
  },
  has: (notification) => shown.has(notification) || queued.has(notification),
  remove(notification) {
    notification.element?.remove();
    queued.delete(notification);
    shown.delete(notification);
    showQueued();
  },
});
