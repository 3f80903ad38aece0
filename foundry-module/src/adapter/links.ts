/** Links in journals, and wherever else Foundry enriches text. */

import { element } from "./interface";
import { MODULE } from "./storage";

/** Turns `[[/rw …]]{label}` into a link, which hands its line to `run`. */
export function addLinks(run: (line: string) => void): void {
  const config = {
    // Without an id Foundry never calls `onRender`. The typings of version 13 leave it out.
    id: MODULE,
    pattern: /\[\[(\/rw\s[^\]]+)]](?:{([^}]+)})?/gi,
    async enricher([, typed = "", label]: RegExpMatchArray) {
      const line = typed.replace(/\s+/g, " ").trim();
      // A player can write a link too, so the tooltip always says what it really does.
      const link = element("a", { className: "rollwire-link", title: line });
      const die = element("i", { className: "fa-solid fa-dice-d10" });
      link.append(die, ` ${label ?? line.slice("/rw ".length)}`);
      return link;
    },
    onRender(content: HTMLElement) {
      const link = content.querySelector("a");
      // The second half of a double click would run the line again.
      if (link) link.onclick = ({ detail }) => void (detail < 2 && run(link.title));
    },
  };
  CONFIG.TextEditor.enrichers.push(config);
}
