/** Mounts a view where neither Foundry's styles nor its key and drag handlers reach. */

import { type ComponentChild, render } from "preact";
import { type Fill, watchTheme } from "./adapter/interface";
import "./window.css";

/** Put in by the build: every style sheet that the views import. */
declare const VIEW_STYLES: string;

const KEYS_OF_CONTROLS = ["Tab", "Enter", " "];

export function inShadow(view: ComponentChild): Fill {
  return (content) => {
    const host = element("div", { className: "rollwire-host" });
    const reset = element("div", { className: "reset" });
    const root = element("div", { className: "rollwire" });
    host
      .attachShadow({ mode: "open" })
      .append(element("style", { textContent: VIEW_STYLES }), reset);
    reset.append(root);
    content.replaceChildren(host);

    // From outside, every event seems to come from the host, so Foundry cannot tell that someone
    // is typing, or that a row may be dragged.
    root.addEventListener("keydown", (event) => {
      const isTyping = (event.target as Element).closest("input, select, textarea, dialog");
      if (isTyping || KEYS_OF_CONTROLS.includes(event.key)) event.stopPropagation();
    });
    for (const type of ["dragstart", "dragover", "drop", "copy", "cut", "paste", "contextmenu"]) {
      root.addEventListener(type, (event) => event.stopPropagation());
    }

    const stopWatching = watchTheme(host, (theme) => root.setAttribute("data-theme", theme));
    render(view, root);
    return () => {
      stopWatching();
      render(null, root);
    };
  };
}

function element(tag: string, properties: Partial<HTMLElement>): HTMLElement {
  return Object.assign(document.createElement(tag), properties);
}
