/** This browser's token for the Foundry user: a new seat's, or one that the GM has let back in. */

import type { Answered } from "../../web/connection/http";
import { askToReturn, isLetIn, pause, readInvite, takeSeat } from "../../web/connection/joining";
import type { Link } from "./adapter/shapes";
import { flagMe, me, randomKey, say, store, stored, userAt } from "./adapter/world";

const FLAG_SETTLES_IN = 400;
const MOST_WAITS = 20;

/** A changed address is never sent an old token, and users who share a browser share no seat. */
const tokenKey = ({ server, table }: Link) => `${server} ${table} ${me().id}`;
export const tokenFor = (link: Link) => stored("tokens")?.[tokenKey(link)];
export const keepToken = (link: Link, token: string) =>
  store("tokens", { ...stored("tokens"), [tokenKey(link)]: token });

const ownSeat = ({ table }: Link) =>
  me().flags.seat?.table === table ? me().flags.seat : undefined;

export async function takeNewSeat(link: Link): Promise<void> {
  const { seat, token } = granted(await takeSeat(link.server, link.invite, me().name));
  await keepToken(link, token);
  await flagMe({ seat: { table: link.table, id: seat } });
}

/** Throws the reason if it is refused. */
export async function getToken(
  link: Link,
  isWanted: () => boolean,
  onCode: (code: string) => void,
) {
  await takeTurn(link);
  const seat = await formerSeat(link);
  // Another tab of this browser may get the token at any time.
  const isNeeded = () => isWanted() && !tokenFor(link);
  if (!isNeeded()) return;
  if (!seat) return takeNewSeat(link);
  const knock = granted(await askToReturn(link.server, link.invite, seat));
  onCode(knock.code);
  const isAllowed = await isLetIn(link.server, knock, isNeeded);
  if (isAllowed === false) throw new Error(say("notConfirmed"));
  if (isAllowed) await keepToken(link, knock.token);
}

/** Of two tabs of one user, the last to raise the flag goes first, so they end up in one seat. */
async function takeTurn(link: Link): Promise<void> {
  if (ownSeat(link)) return;
  const tab = randomKey();
  await flagMe({ joining: tab });
  for (let waits = 0; waits < MOST_WAITS; waits++) {
    await pause(FLAG_SETTLES_IN);
    if (me().flags.joining === tab || ownSeat(link)) return;
  }
}

/** The seat that this user has had in Foundry, or has under the same name on the web page. */
async function formerSeat(link: Link): Promise<string | undefined> {
  const own = ownSeat(link)?.id;
  const { seats } = granted(await readInvite(link.server, link.invite));
  if (own && !seats.some(({ seat }) => seat === own)) throw new Error(say("revoked"));
  const unclaimed = seats.filter(({ seat }) => !userAt(link.table, seat));
  return own ?? unclaimed.find(({ name }) => name.toLowerCase() === me().name.toLowerCase())?.seat;
}

function granted<T>(answer: Answered<T>): T {
  if (answer.ok) return answer.value;
  throw new Error(answer.error.code === "unauthorized" ? say("staleInvite") : answer.error.message);
}
