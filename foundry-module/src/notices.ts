/** Foundry's notifications, for what would be missed while our windows are closed. */

import type { Table } from "../../web/connection/table";
import type { Entry } from "../../web/connection/wire";
import { gistOf, plainOf } from "../../web/feed/words";
import { signed } from "../../web/kit/words";
import { draftFor, titleOf } from "../../web/sheet/requests";
import { chatMode } from "./adapter/chat";
import { notify } from "./adapter/interface";
import { say } from "./adapter/world";
import { open } from "./windows";

interface Call {
  key: string;
  text: string;
  permanent?: boolean;
  onClick(): void;
}

// Someone who comes back to a long queue is told only of the newest of it.
const MOST_AT_ONCE = 3;

export function raiseNotices(table: Table): void {
  const raised = new Map<string, (() => void) | undefined>();
  table.changed.on(() => {
    const calls = table.isGm ? callsForGm(table) : callsForPlayer(table);
    for (const [key, takeDown] of raised) {
      if (calls.some((call) => call.key === key)) continue;
      takeDown?.();
      raised.delete(key);
    }
    const fresh = calls.filter(({ key }) => !raised.has(key));
    for (const [index, call] of fresh.entries()) {
      const isShown = call.permanent || fresh.length - index <= MOST_AT_ONCE;
      raised.set(call.key, isShown ? notify(call.text, call) : undefined);
    }
  });
  table.arrived.on((entries) => {
    for (const entry of entries.filter(isPrivateRoll).slice(-MOST_AT_ONCE)) tellOf(table, entry);
  });
}

function callsForGm({ records, presence }: Table): Call[] {
  const onClick = () => open("gm");
  const queue = records.all("waiting").map(({ id, title }) => {
    return { key: id, text: say("waitsForYou", { title }), onClick };
  });
  const returns = (presence.returns ?? []).map(({ id, seat }) => {
    const text = say("returning", { name: records.find("seat", seat)?.name ?? "" });
    return { key: id, text, onClick, permanent: true };
  });
  return [...queue, ...returns];
}

function callsForPlayer(table: Table): Call[] {
  const own = table.records.all("character").filter(({ owner }) => owner === table.seatId);
  if (table.seat && !own.length) {
    const text = say("welcome", { table: table.one("table").name });
    return [{ key: "welcome", text, onClick: () => open("sheets") }];
  }
  const modifiers = table.records
    .all("modifier")
    .flatMap(({ id, pushed, character, label, value }) => {
      const bearer = own.find((each) => !character || each.id === character);
      if (!bearer) return [];
      const text = say("modified", { name: bearer.name, label, value: signed(value) });
      return [{ key: `${id} ${pushed}`, text, onClick: () => table.openRoll(bearer.id) }];
    });
  const requests = own.flatMap(({ id, name }) =>
    table.records
      .all("roll_request", id)
      .filter(({ answered, waits }) => !answered && !waits)
      .map((request) => ({
        key: request.id,
        text: say("requested", { name, what: titleOf(request) }),
        permanent: true,
        onClick: () => table.openRoll(id, draftFor(request)),
      })),
  );
  const ready = own.flatMap(({ id, name }) =>
    table.records
      .all("begun", id)
      .filter(({ due }) => due === undefined)
      .map(({ id: key, label }) => ({
        key,
        text: say("ready", { name, label }),
        onClick: () => table.openRoll(id),
      })),
  );
  return [...modifiers, ...requests, ...ready];
}

function isPrivateRoll(entry: Entry): boolean {
  const roll = entry.roll ?? plainOf(entry);
  return roll !== undefined && roll.visibility !== "public";
}

function tellOf(table: Table, entry: Entry): void {
  const isMine = entry.seat === table.seatId;
  const word = isMine && chatMode() === "self" ? "selfRoll" : "privateRoll";
  notify(say(word, { gist: gistOf(table.catalogue, entry) }), { onClick: () => open("feed") });
}
