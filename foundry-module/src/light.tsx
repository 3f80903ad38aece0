/** The status light under Foundry's list of players, with whatever waits for this user. */

import { render } from "preact";
import { TableContext, useSignal } from "../../web/connection/hooks";
import type { Table } from "../../web/connection/table";
import { useWaiting } from "../../web/gm/useWaiting";
import { element, notify, WARNING, withdrawNotifications } from "./adapter/interface";
import { announce, playersPresent, translate, worldChanged } from "./adapter/world";
import { client, TONES } from "./client";
import { type Notice, pending } from "./notices";
import { open } from "./windows";

const openSetup = () => open("setup");

/** It also opens the setup window, or shows a warning, when the user has to act. */
export function statusLight(): HTMLElement {
  let told = "";
  let hasWarned = false;
  client.changed.on(() => {
    const { status } = client;
    if (told === status.state + status.words) return;
    told = status.state + status.words;
    announce("status", status);
    if (status.state === "waiting") openSetup();
    const isBad = TONES[status.state] === "bad";
    // A warning ends with its cause, as when this tab replaces the GM link and takes up the new one.
    if (hasWarned && !isBad) withdrawNotifications();
    hasWarned = isBad;
    if (isBad) notify(status.words, { ...WARNING, onClick: openSetup });
  });
  const place = element("div", { className: "rollwire-status" });
  const stop = client.changed.on(() => {
    stop();
    render(<Light />, place);
  });
  return place;
}

function Light() {
  useSignal(client.changed);
  useSignal(worldChanged);
  useSignal(pending.changed);
  const { table, status } = client;
  const isOnline = table && status.state === "online";
  const missing = isOnline && table.isGm ? playersCutOff(table) : [];
  const notices = isOnline ? [...pending.notices, ...missing] : [];
  return (
    <>
      <button
        type="button"
        class={`rollwire-light rollwire-${missing.length ? "warn" : TONES[status.state]}`}
        title={status.words}
        onClick={() => open(isOnline ? "sheets" : "setup")}
      >
        {translate(table?.discreet ? "discreetLight" : "light", { state: translate(status.state) })}
      </button>
      <ul class="rollwire-pending" aria-label={translate("pending")}>
        {notices.map(({ key, text, onClick }) => (
          <li key={key}>
            <button type="button" onClick={onClick}>
              {text}
            </button>
          </li>
        ))}
        {isOnline && (
          <TableContext.Provider value={table}>
            <OlderRulings />
          </TableContext.Provider>
        )}
      </ul>
    </>
  );
}

/** Those that a snapshot leaves out, which are no part of the news. */
function OlderRulings() {
  const { older } = useWaiting();
  return older ? (
    <li>
      <button type="button" onClick={() => open("gm")}>
        {translate("olderRulings", { count: String(older) })}
      </button>
    </li>
  ) : null;
}

/** The GM's own connection says nothing of whether the players can reach the server. */
function playersCutOff({ presence }: Table): Notice[] {
  return playersPresent()
    .filter(({ flags }) => !presence.online.includes(flags.seat?.id ?? ""))
    .map(({ id, name }) => ({ key: id, text: translate("cutOff", { name }), onClick: openSetup }));
}
