/** Getting this tab to the table: the GM's link, a player's seat, a second browser's return. */

import { call } from "../../web/connection/http";
import { Signal } from "../../web/connection/signal";
import { Table } from "../../web/connection/table";
import { PROTOCOL } from "../../web/connection/wire";
import type { Link } from "./adapter/shapes";
import { flagMe, me, randomKey, say, store, stored, userAt } from "./adapter/world";
import { whyUnreachable } from "./diagnosis";

export interface Standing {
  state: "unlinked" | "connecting" | "waiting" | "online" | "reconnecting" | "failed" | "refused";
  words: string;
}

export function toneOf({ state }: Standing): "good" | "warn" | "bad" {
  if (state === "online") return "good";
  return state === "failed" || state === "refused" ? "bad" : "warn";
}

const RETRY_AFTER = 3000;
const ASK_AGAIN_AFTER = 700;
const FLAG_SETTLES_IN = 400;

export const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** A changed address is never sent an old token, and users who share a browser share no seat. */
const tokenKey = ({ server, table }: Link) => `${server} ${table} ${me().id}`;
export const tokenFor = (link: Link) => stored("tokens")?.[tokenKey(link)];
const keepToken = (link: Link, token: string) =>
  store("tokens", { ...stored("tokens"), [tokenKey(link)]: token });

class Seating {
  table?: Table;
  readonly changed = new Signal();
  readonly seated = new Signal<Table>();

  private progress: Standing = { state: "connecting", words: "" };
  private attempt = 0;

  get standing(): Standing {
    if (!this.table) return this.progress;
    const { status, trouble } = this.table;
    if (status === "refused") return { state: status, words: say("revoked") };
    if (status === "mismatched") return { state: "failed", words: trouble };
    const where = { table: this.table.one("table").name, server: this.table.address.server };
    return {
      state: status,
      words: trouble || say(status === "online" ? "playingAt" : status, where),
    };
  }

  /** Starts over: "afresh" forgets a dead token, and "new seat" the user's seat as well. */
  async join(how?: "afresh" | "new seat"): Promise<void> {
    const attempt = ++this.attempt;
    const isTokenDead = this.table?.status === "refused";
    const fresh = how === "new seat";
    this.table?.close();
    this.table = undefined;
    const show = (state: Standing["state"], words: string) => {
      if (attempt !== this.attempt) return;
      this.progress = { state, words };
      this.changed.emit();
    };
    const isCurrent = () => attempt === this.attempt;
    const link = stored("link");
    if (link && how && isTokenDead) await keepToken(link, "");
    if (!link || (me().isGm && !fresh && !tokenFor(link))) {
      return show("unlinked", say(me().isGm ? "pasteLink" : "awaitLink"));
    }
    if (this.progress.state !== "failed") show("connecting", say("connecting"));
    const problem = await whyUnusable(link.server);
    if (problem) {
      show("failed", problem);
      await pause(RETRY_AFTER);
      return isCurrent() ? this.join(how) : undefined;
    }
    try {
      const token = (!fresh && tokenFor(link)) || (await takeSeat(link, fresh, show, isCurrent));
      if (!token || !isCurrent()) return;
      const opened = await Table.open({ server: link.server, token });
      if (!opened.ok) throw new Error(opened.error.message);
      if (isCurrent()) this.sitAt(opened.value, link);
      else opened.value.close();
    } catch (error) {
      show("refused", (error as Error).message);
    }
  }

  private sitAt(table: Table, link: Link): void {
    this.table = table;
    table.changed.on(() => this.changed.emit());
    table.reset.on(() => {
      if (userAt(link.table, table.seatId)) return;
      void flagMe({ seat: { table: link.table, id: table.seatId } });
    });
    this.seated.emit(table);
    this.changed.emit();
  }
}

export const seating = new Seating();

export async function whyUnusable(server: string): Promise<string | undefined> {
  const about = await call<{ protocol: number }>(server, "api/about");
  if (!about.ok) return whyUnreachable(server);
  if (about.value.protocol === PROTOCOL) return undefined;
  return say(about.value.protocol > PROTOCOL ? "moduleTooOld" : "moduleTooNew");
}

async function withInvite<T>(link: Link, path: string, body?: object): Promise<T> {
  const answer = await call<T>(link.server, path, { token: link.invite, body });
  if (answer.ok) return answer.value;
  throw new Error(answer.error.code === "unauthorized" ? say("staleInvite") : answer.error.message);
}

async function takeSeat(
  link: Link,
  fresh: boolean,
  show: (state: "waiting", words: string) => void,
  isCurrent: () => boolean,
): Promise<string | undefined> {
  if (!fresh) await takeTurnToJoin(link);
  const known = fresh ? undefined : await formerSeat(link);
  if (!isCurrent() || (!fresh && tokenFor(link))) return tokenFor(link);
  if (!known) {
    const made = await withInvite<{ seat: string; token: string }>(link, "api/seats", {
      name: me().name,
    });
    await keepToken(link, made.token);
    await flagMe({ seat: { table: link.table, id: made.seat } });
    return made.token;
  }
  const { token, code } = await withInvite<{ token: string; code: string }>(link, "api/returns", {
    seat: known,
  });
  show("waiting", say("confirmCode", { code }));
  while (isCurrent() && !tokenFor(link)) {
    await pause(ASK_AGAIN_AFTER);
    const answer = await call(link.server, "api/me", { token });
    if (answer.ok) await keepToken(link, token);
    else if (answer.error.code === "unauthorized") throw new Error(say("notConfirmed"));
  }
  return tokenFor(link);
}

/** Of two tabs of one user, the last to raise the flag goes first, so they end up in one seat. */
async function takeTurnToJoin(link: Link): Promise<void> {
  const hasSeat = () => me().flags.seat?.table === link.table;
  if (hasSeat()) return;
  const tab = randomKey();
  await flagMe({ joining: tab });
  await pause(FLAG_SETTLES_IN);
  for (let waited = 0; waited < 20 && me().flags.joining !== tab && !hasSeat(); waited++) {
    await pause(FLAG_SETTLES_IN);
  }
}

/** The seat that this user has had in Foundry, or has under the same name on the web page. */
async function formerSeat(link: Link): Promise<string | undefined> {
  const { flags, name } = me();
  const { seats } = await withInvite<{ seats: { seat: string; name: string }[] }>(
    link,
    "api/invite",
  );
  const own = flags.seat?.table === link.table ? flags.seat.id : undefined;
  if (own && !seats.some(({ seat }) => seat === own)) throw new Error(say("revoked"));
  const namesake = seats.find(
    (seat) => seat.name.toLowerCase() === name.toLowerCase() && !userAt(link.table, seat.seat),
  );
  return own ?? namesake?.seat;
}

/** Links the world to the table of a GM link. Resolves with the problem, if there is one. */
export async function linkWorld(text: string): Promise<string | undefined> {
  const [, address, token] = text.trim().match(/^(https?:\/\/[^#\s]+)#gm=([\w.~-]+)$/) ?? [];
  if (!address || !token || !URL.canParse(address)) return say("notGmLink");
  const server = new URL(".", address).href;
  return (await whyUnusable(server)) ?? (await shareInvite(server, token));
}

/** Puts the table's current invite where the world's players find it. */
export async function shareInvite(server: string, token: string): Promise<string | undefined> {
  const links = await call<{ table: string; invite: string }>(server, "api/links", { token });
  if (!links.ok) return links.error.code === "unauthorized" ? say("deadLink") : links.error.message;
  const old = stored("link");
  const { table, invite } = links.value;
  const link = { server, table, invite, world: old?.world ?? randomKey() };
  const isNewToken = tokenFor(link) !== token;
  await keepToken(link, token);
  if (old && old.table !== table) await store("clockOffset", null);
  if (me().isGm && JSON.stringify(link) !== JSON.stringify(old)) await store("link", link);
  if (isNewToken) void seating.join();
  return undefined;
}
