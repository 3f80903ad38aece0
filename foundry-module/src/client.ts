/** This tab's connection to the world's table, and its status. */

import { call } from "../../web/connection/http";
import { readLink } from "../../web/connection/joining";
import { pause } from "../../web/connection/pause";
import { Signal } from "../../web/connection/signal";
import { Table } from "../../web/connection/table";
import { rememberHidingSecrets } from "../../web/kit/hidingSecrets";
import { flagMe, me, randomKey, store, stored, translate } from "./adapter/world";
import { checkServer } from "./diagnosis";
import { askServer } from "./events";
import { getToken, keepToken, takeNewSeat, tokenFor } from "./tokens";

export const TONES = {
  unlinked: "warn",
  connecting: "warn",
  waiting: "warn",
  online: "good",
  reconnecting: "warn",
  failed: "bad",
  refused: "bad",
} as const;

interface ClientStatus {
  state: keyof typeof TONES;
  words: string;
}

const RETRY_DELAY_MS = 3000;

class TableClient {
  table?: Table;
  readonly changed = new Signal();
  readonly connected = new Signal<Table>();

  private progress: ClientStatus = { state: "connecting", words: "" };
  private attempt = 0;

  get status(): ClientStatus {
    if (!this.table) return this.progress;
    const { status, trouble } = this.table;
    if (status === "refused") return { state: status, words: translate("revoked") };
    if (status === "mismatched") return { state: "failed", words: trouble };
    const where = { table: this.table.one("table").name, server: this.table.address.server };
    const words = trouble || translate(status === "online" ? "playingAt" : status, where);
    return { state: status, words };
  }

  /** Leaves the table, gives up any attempt that is under way, and starts over. */
  async join({ newSeat = false } = {}): Promise<void> {
    const attempt = ++this.attempt;
    const isCurrent = () => attempt === this.attempt;
    const show = (state: ClientStatus["state"], words: string) => {
      if (isCurrent()) this.progress = { state, words };
      this.changed.emit();
    };
    const deadToken = this.table?.status === "refused" && this.table.address.token;
    this.table?.close();
    this.table = undefined;

    const link = stored("link");
    if (link && tokenFor(link) === deadToken) await keepToken(link, "");
    if (!link || (me().isGm && !newSeat && !tokenFor(link))) {
      return show("unlinked", translate(me().isGm ? "pasteLink" : "awaitLink"));
    }
    if (this.progress.state !== "failed") show("connecting", translate("connecting"));
    const reached = await checkServer(link.server);
    if (!isCurrent()) return;
    if (!reached.ok) {
      show("failed", reached.error.message);
      await pause(RETRY_DELAY_MS);
      return isCurrent() ? this.join({ newSeat }) : undefined;
    }
    try {
      const showCode = (code: string) => show("waiting", translate("confirmCode", { code }));
      if (newSeat) await takeNewSeat(link);
      if (!tokenFor(link)) await getToken(link, isCurrent, showCode);
      if (!isCurrent()) return;
      const opened = await Table.open({ server: link.server, token: tokenFor(link) ?? "" });
      if (!opened.ok) throw new Error(opened.error.message);
      if (isCurrent()) this.attach(opened.value);
      else opened.value.close();
    } catch (error) {
      show("refused", (error as Error).message);
    }
  }

  private attach(table: Table): void {
    this.table = table;
    rememberHidingSecrets(table);
    table.changed.on(() => this.changed.emit());
    table.reset.on(async () => {
      await askServer(table, "foundry_user", { user: me().id });
      const seat = { table: table.tableId, id: table.seatId };
      // The GM's tab reads the board again on hearing of this, and so learns whose the seat is.
      await flagMe({ seat, joining: randomKey() });
    });
    this.connected.emit(table);
    this.changed.emit();
  }
}

export const client = new TableClient();

/** Links the world to the table of a GM link. Resolves with the problem, if there is one. */
export async function linkWorld(text: string): Promise<string | undefined> {
  const link = readLink(text);
  if (link?.door !== "gm" || !URL.canParse(".", text)) return translate("notGmLink");
  const server = new URL(".", text).href;
  const reached = await checkServer(server);
  return reached.ok ? shareInvite(server, link.token) : reached.error.message;
}

/** Shares the invite on connecting, and whenever it is replaced, in this tab or anywhere else. */
export function keepInviteShared(table: Table): void {
  let shared: string | undefined;
  // One at a time, so that a slow answer cannot put an older invite back.
  let sharing = Promise.resolve();
  table.changed.on(() => {
    const mark = table.presence.invite_mark;
    if (!mark || mark === shared || table.status !== "online") return;
    shared = mark;
    sharing = sharing.then(async () => {
      if (client.table !== table) return;
      const problem = await shareInvite(table.address.server, table.address.token).catch(String);
      if (problem) shared = undefined;
    });
  });
}

/** Puts the table's current invite where the world's players find it. */
export async function shareInvite(server: string, token: string): Promise<string | undefined> {
  const links = await call<{ table: string; invite: string }>(server, "api/links", { token });
  if (!links.ok)
    return links.error.code === "unauthorized" ? translate("deadLink") : links.error.message;
  const old = stored("link");
  const { table, invite } = links.value;
  const link = { server, table, invite, world: old?.world ?? randomKey() };
  const isNewToken = tokenFor(link) !== token;
  await keepToken(link, token);
  if (old && old.table !== table) await store("clockOffset", null);
  if (me().isGm && JSON.stringify(link) !== JSON.stringify(old)) await store("link", link);
  if (isNewToken) void client.join();
  return undefined;
}
