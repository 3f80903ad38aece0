/** What waits for this user. A notification lasts seconds, so it also stays on the status light. */

import type { Table } from "../../web/connection/table";
import type { Entry } from "../../web/connection/wire";
import { entryText } from "../../web/feed/words";
import { signed } from "../../web/kit/words";
import { requestDraft, requestTitle } from "../../web/sheet/requests";
import { chatMode } from "./adapter/chat";
import { notify } from "./adapter/interface";
import { translate } from "./adapter/world";
import { open } from "./windows";

export interface Notice {
  key: string;
  text: string;
  onClick(): void;
}

// Foundry shows five notifications at a time, and the rest would hold up its own.
const MOST_AT_ONCE = 3;

export const noticesAt = (table: Table) =>
  table.isGm ? noticesForGm(table) : noticesForPlayer(table);

export function raiseNotices(table: Table): void {
  const raised = new Map<string, (() => void) | undefined>();
  table.changed.on(() => {
    const notices = noticesAt(table);
    for (const [key, dismiss] of raised) {
      if (notices.some((notice) => notice.key === key)) continue;
      dismiss?.();
      raised.delete(key);
    }
    const fresh = notices.filter(({ key }) => !raised.has(key));
    for (const [index, notice] of fresh.entries()) {
      const isShown = fresh.length - index <= MOST_AT_ONCE;
      raised.set(notice.key, isShown ? notify(notice.text, notice) : undefined);
      if (notice.key === "welcome") open("sheets");
    }
  });
  table.arrived.on((entries) => {
    for (const entry of entries.filter(isPrivateRoll).slice(-MOST_AT_ONCE))
      notifyOfPrivateRoll(table, entry);
    // Foundry sends even its own whispers to every browser, so talk stays out of its chat.
    const heard = entries.filter(({ message, seat }) => message && seat !== table.seatId);
    for (const entry of heard.slice(-MOST_AT_ONCE))
      notify(entryText(table, entry), { onClick: () => open("feed") });
  });
}

function noticesForGm({ records, presence }: Table): Notice[] {
  const onClick = () => open("gm");
  const queue = records.all("waiting").map(({ id, title }) => {
    return { key: id, text: translate("waitsForYou", { title }), onClick };
  });
  const returns = (presence.returns ?? []).map(({ id, seat }) => {
    const text = translate("returning", { name: records.find("seat", seat)?.name ?? "" });
    return { key: id, text, onClick };
  });
  return [...queue, ...returns];
}

function noticesForPlayer(table: Table): Notice[] {
  const own = table.records.all("character").filter(({ owner }) => owner === table.seatId);
  if (table.seat && !own.length) {
    const text = translate("welcome", { table: table.one("table").name });
    return [{ key: "welcome", text, onClick: () => open("sheets") }];
  }
  const modifiers = table.records
    .all("modifier")
    .flatMap(({ id, pushed, character, label, value }) => {
      const bearer = own.find((each) => !character || each.id === character);
      if (!bearer) return [];
      const text = translate("modified", { name: bearer.name, label, value: signed(value) });
      return [{ key: `${id} ${pushed}`, text, onClick: () => table.openRoll(bearer.id) }];
    });
  const requests = own.flatMap(({ id, name }) =>
    table.records
      .all("roll_request", id)
      .filter(({ answered, waits }) => !answered && !waits)
      .map((request) => ({
        key: request.id,
        text: translate("requested", { name, what: requestTitle(request) }),
        onClick: () => table.openRoll(id, requestDraft(request)),
      })),
  );
  const ready = own.flatMap(({ id, name }) =>
    table.records
      .all("begun", id)
      .filter(({ due }) => due === undefined)
      .map(({ id: key, label }) => ({
        key,
        text: translate("ready", { name, label }),
        onClick: () => table.openRoll(id),
      })),
  );
  return [...modifiers, ...requests, ...ready];
}

function isPrivateRoll(entry: Entry): boolean {
  return Boolean(entry.card?.action?.privacy);
}

function notifyOfPrivateRoll(table: Table, entry: Entry): void {
  const isMine = entry.seat === table.seatId;
  const word = isMine && chatMode() === "self" ? "selfRoll" : "privateRoll";
  notify(translate(word, { gist: entryText(table, entry) }), {
    onClick: () => open("feed"),
  });
}
