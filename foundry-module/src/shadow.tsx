/** Mounts a view in a shadow root, away from Foundry's styles and its key and drag handlers. */

import { type ComponentChild, render } from "preact";
import { ignoreDoubleClicks } from "../../web/kit/doubleClicks";
import { addFonts } from "../../web/kit/fonts";
import { element, type Mount } from "./adapter/interface";
import "./window.css";

/** Put in by the build: every style sheet that the views import. */
declare const VIEW_STYLES: string;

const KEYS_OF_CONTROLS = ["Tab", "Enter", " "];

const isTyping = ({ target }: Event) =>
  (target as Element).closest("input, select, textarea, dialog") !== null;

addFonts();

export function inShadow(view: ComponentChild): Mount {
  return (content) => {
    const host = element("div", { className: "rollwire-host" });
    const root = element("div", { className: "reset" });
    host
      .attachShadow({ mode: "open" })
      .append(element("style", { textContent: VIEW_STYLES }), root);
    content.replaceChildren(host);
    ignoreDoubleClicks(root);

    // From outside, every event seems to come from the host, so Foundry cannot tell that someone
    // is typing, or that a row may be dragged.
    root.addEventListener("focusin", (event) => {
      host.dataset.keyboardFocus = String(isTyping(event));
    });
    root.addEventListener("keydown", (event) => {
      if (isTyping(event) || KEYS_OF_CONTROLS.includes(event.key)) event.stopPropagation();
    });
    for (const type of ["dragstart", "copy", "cut", "paste", "contextmenu"]) {
      root.addEventListener(type, (event) => event.stopPropagation());
    }

    render(<div class="rollwire">{view}</div>, root);
    return () => render(null, root);
  };
}
