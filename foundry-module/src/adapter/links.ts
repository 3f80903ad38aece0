/** Links in journals, and wherever else Foundry enriches text. */

import { element } from "./interface";
import { MODULE } from "./storage";

/** Turns `[[/rw …]]{label}` into a link, which hands its line to `run`. */
export function addLinks(
  run: (line: string) => void,
  labelFor: (line: string) => string,
  tooltipFor: (line: string) => string,
): void {
  const config = {
    // Without an id Foundry never calls `onRender`. The typings of version 13 leave it out.
    id: MODULE,
    pattern: /\[\[(\/rw\s[^\]]+)]](?:{([^}]+)})?/gi,
    async enricher([, typed = "", label]: RegExpMatchArray) {
      const line = typed.replace(/\s+/g, " ").trim();
      const link = element("a", { className: "rollwire-link", role: "link", tabIndex: 0 });
      link.dataset.line = line;
      const die = element("i", { className: "fa-solid fa-dice-d10" });
      link.append(die, ` ${label ?? labelFor(line)}`);
      return link;
    },
    onRender(content: HTMLElement) {
      const link = content.querySelector("a");
      const line = link?.dataset.line;
      if (!link || !line) return;
      // A journal may be drawn before the seat is known.
      link.onpointerenter = () => {
        link.title = tooltipFor(line);
      };
      // The second half of a double click would run the line again, and so would a held key.
      link.onclick = ({ detail }) => void (detail < 2 && run(line));
      link.onkeydown = (event) => {
        if (event.key !== "Enter") return;
        event.stopPropagation();
        if (!event.repeat) run(line);
      };
    },
  };
  CONFIG.TextEditor.enrichers.push(config);
}
