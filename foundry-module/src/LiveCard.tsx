/**
 * Draws the feed's own card, with this seat's buttons and secrets, in place of a chat card's stored
 * text. Nothing of it is written to Foundry.
 */

import { useLayoutEffect } from "preact/hooks";
import { TableContext, useSignal, useTable } from "../../web/connection/hooks";
import type { Entry } from "../../web/connection/wire";
import { EntryCard } from "../../web/feed/EntryCard";
import { GAMES } from "../../web/games";
import { RollFor, useDueRolls } from "../../web/gm/DueRolls";
import { GamesContext } from "../../web/kit/gameViews";
import { AnswerButtons } from "../../web/sheet/requests";
import type { CardFlags } from "./adapter/storage";
import { translate } from "./adapter/world";
import { backlog } from "./backlog";
import { client } from "./client";
import { inShadow, resumeView } from "./shadow";

/** Cards that have left the page this instant, by `key`. */
const leaving = new Map<string, CardPlace>();

/**
 * Foundry draws a message afresh whenever it is updated. The old card then takes the new one's
 * place, which keeps an open dialog and all that was chosen in it.
 * Foundry also drops a message's HTML without a word, so the element tidies up after itself.
 */
class CardPlace extends HTMLElement {
  flags?: CardFlags;
  private unmount?: () => void;

  private get key() {
    return `card ${this.flags?.table} ${this.flags?.entries[0]}`;
  }

  connectedCallback() {
    if (!this.flags || !this.isConnected) return;
    const old = leaving.get(this.key);
    if (this.unmount) resumeView(this);
    else if (old && !old.isConnected) this.replaceWith(old);
    else this.unmount = inShadow(<Live {...this.flags} place={this} />, this.key)(this);
  }

  disconnectedCallback() {
    if (!this.unmount) return;
    leaving.set(this.key, this);
    queueMicrotask(() => {
      leaving.delete(this.key);
      if (this.isConnected) return;
      this.unmount?.();
      this.unmount = undefined;
    });
  }
}

customElements.define("rollwire-card", CardPlace);

export function bringToLife(flags: CardFlags, content: Element): void {
  content.append(Object.assign(new CardPlace(), { flags }));
}

function Live({ table: tableId, entries: [seq], place }: CardFlags & { place: HTMLElement }) {
  useSignal(client.changed);
  useSignal(backlog.changed);
  const { table } = client;
  // A seat that has been removed keeps its copy of the table, but may no longer see it.
  const log =
    table?.tableId === tableId && table.status !== "refused" ? backlog.current : undefined;
  useLayoutEffect(() => log?.reachBackTo(seq ?? 0), [log, table?.status]);
  // The stored text stands for an entry that is out of reach.
  const entry = log?.find(seq);
  const isLive = table !== undefined && entry !== undefined;
  // Not in an effect: the card's own effects would run first, and cannot focus what is still hidden.
  place.classList.toggle("rollwire-live", isLive);
  return isLive ? (
    <TableContext.Provider value={table}>
      <GamesContext.Provider value={GAMES}>
        <Card entry={entry} />
      </GamesContext.Provider>
    </TableContext.Provider>
  ) : null;
}

function Card({ entry }: { entry: Entry }) {
  const { records, isGm, cards } = useTable();
  // The GM's buttons move to a roll's latest amendment, which has no chat card of its own.
  const amendment = isGm ? backlog.current?.find(cards.of(entry)?.amended?.seq) : undefined;
  // The GM's card has its own button for a defence.
  const open = records
    .all("roll_request")
    .filter(
      ({ asked, answered, attacker }) => asked === entry.seq && !answered && !(attacker && isGm),
    );
  const due = useDueRolls(entry.type.startsWith("request.")).filter(
    ({ asked }) => asked === entry.seq,
  );
  // The feed's line that calls a request off has no chat card, so this card says it.
  const parts = Object.values(entry.changes ?? {}).filter(
    (each) => each?.record === "roll_request",
  );
  const isClosed =
    ["request.make", "request.oppose"].includes(entry.type) &&
    parts.length > 0 &&
    !cards.of(entry)?.undone_by &&
    !parts.some(({ id }) => records.find("roll_request", id));
  return (
    <ol class="chat-card">
      <EntryCard entry={amendment ?? entry} />
      {isClosed && <li class="row answer">{translate("requestClosed")}</li>}
      {open.map((request) => (
        <li key={request.id} class="row answer">
          <strong class="grow">{records.find("character", request.character)?.name}</strong>
          <AnswerButtons request={request} offSheet />
        </li>
      ))}
      {due.map((each) => (
        <li key={each.request} class="row answer">
          <RollFor due={each} />
        </li>
      ))}
    </ol>
  );
}
