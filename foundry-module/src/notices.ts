/** The seat's news. A notification lasts seconds, so what still waits also stays on the status light. */

import { followNews, type News } from "../../web/attention/news";
import { Signal } from "../../web/connection/signal";
import type { Table } from "../../web/connection/table";
import type { Entry } from "../../web/connection/wire";
import { entryText } from "../../web/feed/words";
import { requestDraft } from "../../web/sheet/requests";
import { chatMode } from "./adapter/chat";
import { notify, withdrawNotifications } from "./adapter/interface";
import { translate } from "./adapter/world";
import { UnreadWhispers } from "./whispers";
import { feedOpened, open } from "./windows";

export interface Notice {
  key: string;
  text: string;
  onClick(): void;
}

// Foundry shows five notifications at a time, and the rest would hold up its own.
const MOST_AT_ONCE = 3;

export const pending = { notices: [] as Notice[], changed: new Signal() };

function raise(notices: Omit<Notice, "key">[]): void {
  for (const { text, onClick } of notices.slice(-MOST_AT_ONCE)) notify(text, { onClick });
}

export function raiseNotices(table: Table): void {
  let standing: Notice[] = [];
  const unread = new UnreadWhispers(table);
  let isWelcomed = false;

  function show() {
    const isNewcomer = table.seat?.role === "player" && !table.ownCharacters.length;
    const text = translate("welcome", { table: table.one("table").name });
    const welcome = isNewcomer ? [{ key: "welcome", text, onClick: () => open("sheets") }] : [];
    if (isNewcomer && !isWelcomed) open("sheets");
    isWelcomed ||= isNewcomer;
    pending.notices = [...welcome, ...unread.entries.map(talk), ...standing];
    pending.changed.emit();
  }

  // Any notification from before "Hide secrets" may hold one.
  let wasDiscreet = table.discreet;
  table.changed.on(() => {
    if (table.discreet && !wasDiscreet) withdrawNotifications();
    wasDiscreet = table.discreet;
  });

  function talk(entry: Entry): Notice {
    return { key: entry.mark, text: entryText(table, entry), onClick: () => open("feed") };
  }
  unread.changed.on(show);
  feedOpened.on(() => unread.markRead());

  function noticeOf({ key, kind, text, character, request }: News): Notice {
    const draft = request && requestDraft(request);
    return {
      key,
      text,
      onClick: () => {
        if (character) table.openRoll(character, draft);
        else if (kind !== "refused") open("gm");
      },
    };
  }

  followNews(table, (all, fresh) => {
    standing = all.filter(({ waits, modifier }) => waits || modifier).map(noticeOf);
    // Whispers are raised below, with all other talk.
    raise(fresh.filter(({ kind }) => kind !== "whisper").map(noticeOf));
    show();
  });

  table.arrived.on((entries) => {
    const isMine = ({ seat }: Entry) => seat === table.seatId;
    const isPrivate = entries.some((entry) => isMine(entry) && entry.card?.action?.privacy);
    if (isPrivate && chatMode() === "self") notify(translate("selfRoll"));
    // Foundry sends even its own whispers to every browser, so talk stays out of its chat.
    raise(entries.filter((entry) => entry.message && !isMine(entry)).map(talk));
  });
}
