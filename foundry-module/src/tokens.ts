/** This browser's token for the Foundry user: a new seat's, or one that the GM has let back in. */

import type { HttpResult } from "../../web/connection/http";
import { askToReturn, isLetIn, pause, readInvite, takeSeat } from "../../web/connection/joining";
import type { WorldLink } from "./adapter/storage";
import { flagMe, me, randomKey, store, stored, translate, userAt } from "./adapter/world";

const FLAG_POLL_INTERVAL_MS = 400;
const MOST_WAITS = 20;

/**
 * Tokens are kept by server, table and user, so that a new address is never sent an old token, and
 * users who share a browser do not share a seat.
 */
const tokenKey = ({ server, table }: WorldLink) => `${server} ${table} ${me().id}`;
export const tokenFor = (link: WorldLink) => stored("tokens")?.[tokenKey(link)];
export const keepToken = (link: WorldLink, token: string) =>
  store("tokens", { ...stored("tokens"), [tokenKey(link)]: token });

const ownSeat = ({ table }: WorldLink) =>
  me().flags.seat?.table === table ? me().flags.seat : undefined;

export async function takeNewSeat(link: WorldLink): Promise<void> {
  const { seat, token } = valueOrThrow(await takeSeat(link.server, link.invite, me().name));
  await keepToken(link, token);
  await flagMe({ seat: { table: link.table, id: seat } });
}

/** Gets and stores a token for this user's seat. Throws the reason if it is refused. */
export async function getToken(
  link: WorldLink,
  isWanted: () => boolean,
  onCode: (code: string) => void,
) {
  await waitForOtherTabs(link);
  const seat = await formerSeat(link);
  // Another tab of this browser may get the token at any time.
  const isNeeded = () => isWanted() && !tokenFor(link);
  if (!isNeeded()) return;
  if (!seat) return takeNewSeat(link);
  const returnRequest = valueOrThrow(await askToReturn(link.server, link.invite, seat));
  onCode(returnRequest.code);
  const isAllowed = await isLetIn(link.server, returnRequest, isNeeded);
  if (isAllowed === false) throw new Error(translate("notConfirmed"));
  if (isAllowed) await keepToken(link, returnRequest.token);
}

/**
 * Keeps two tabs of one user from taking a seat each. Both write their key to the user's flags.
 * The one that wrote last goes ahead, and the other waits for that seat.
 */
async function waitForOtherTabs(link: WorldLink): Promise<void> {
  if (ownSeat(link)) return;
  const tab = randomKey();
  await flagMe({ joining: tab });
  for (let waits = 0; waits < MOST_WAITS; waits++) {
    await pause(FLAG_POLL_INTERVAL_MS);
    if (me().flags.joining === tab || ownSeat(link)) return;
  }
}

/** The seat that this user has had in Foundry, or has under the same name on the web page. */
async function formerSeat(link: WorldLink): Promise<string | undefined> {
  const own = ownSeat(link)?.id;
  const { seats } = valueOrThrow(await readInvite(link.server, link.invite));
  if (own && !seats.some(({ seat }) => seat === own)) throw new Error(translate("revoked"));
  const unclaimed = seats.filter(({ seat }) => !userAt(link.table, seat));
  return own ?? unclaimed.find(({ name }) => name.toLowerCase() === me().name.toLowerCase())?.seat;
}

function valueOrThrow<T>(answer: HttpResult<T>): T {
  if (answer.ok) return answer.value;
  throw new Error(
    answer.error.code === "unauthorized" ? translate("staleInvite") : answer.error.message,
  );
}
