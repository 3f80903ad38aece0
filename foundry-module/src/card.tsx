/** The feed's own roll cards, as HTML that Foundry stores and shows unchanged. */

import { render } from "preact";
import { TableContext } from "../../web/connection/hooks";
import type { Table } from "../../web/connection/table";
import type { Entry } from "../../web/connection/wire";
import { ActionCard } from "../../web/feed/ActionCard";
import { untoldDifferences } from "../../web/feed/words";
import type { Action, Card } from "../../web/generated/protocol";
import { element } from "./adapter/interface";
import { translate } from "./adapter/world";

/** All that a private card holds. */
interface CardNumber {
  key: string;
  entries: number[];
}

interface PublicCard extends CardNumber {
  /** As a spectator sees it. */
  entry: Entry;
  card: Card;
  /** The seat that rolled. */
  seat: string;
}

/** The server's instruction to post a card, or to update one. */
export type CardPost = PublicCard | CardNumber;

export function privateCardHtml({ entries: [seq] }: CardNumber): string {
  const textContent = translate("privateCard", { seq: String(seq) });
  return element("p", { className: "rollwire-private", textContent }).outerHTML;
}

export function cardHtml(
  table: Table,
  { entry, card: { action, amended, taken_back, undone_by } }: PublicCard,
): string {
  const { draws } = entry;
  const notices = [
    ...(entry.notices ?? []),
    ...untoldDifferences(entry).flatMap((each) => each.split("\n")),
  ];
  const drawn = element("div");
  render(
    <TableContext.Provider value={table}>
      <div class="card" data-seq={entry.seq}>
        <div class={undone_by ? "undone" : undefined}>
          {action && <ActionCard action={untitled(action)} />}
          {notices.map((notice, index) => (
            <p key={index}>{taken_back?.includes(notice) ? <del>{notice}</del> : notice}</p>
          ))}
          {!action && draws && <p>{translate("dice", { faces: draws.faces.join(", ") })}</p>}
        </div>
        {amended && <small>{translate("amended")}</small>}
        {undone_by && <small>{translate("undone", { name: undone_by })}</small>}
      </div>
    </TableContext.Provider>,
    drawn,
  );
  const card = drawn.cloneNode(true) as HTMLElement;
  render(null, drawn);
  // Foundry shows the speaker above the message.
  for (const face of card.querySelectorAll(".avatar")) face.remove();
  // Foundry removes SVG from chat messages.
  for (const die of card.querySelectorAll("svg")) {
    die.replaceWith(element("b", { className: "die", textContent: die.textContent }));
  }
  // Chat cards have no shadow root, so the prefix keeps the game system's styles off them.
  for (const part of card.querySelectorAll("[class]")) {
    part.className = [...part.classList].map((name) => `rollwire-${name}`).join(" ");
  }
  for (const part of card.querySelectorAll("*")) [...part.childNodes].forEach(blockEnrichers);
  return card.innerHTML;
}

/** Foundry already shows the character's name above the message. */
function untitled(action: Action): Action {
  return action.character && !action.headline
    ? { ...action, who: action.what ?? action.who, what: undefined }
    : action;
}

/**
 * Foundry turns [[1d10]], @UUID[…] and URLs into rolls and links, but only within one text node.
 * Splitting the node keeps what a user typed as plain text.
 */
function blockEnrichers(node: ChildNode): void {
  const runs = node instanceof Text ? node.data.split(/(?<=[[@:])/) : [];
  if (runs.length < 2) return;
  node.replaceWith(...runs.map((run) => element("span", { textContent: run })));
}
