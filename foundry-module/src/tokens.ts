/** This browser's token for the Foundry user: a new seat's, or one that the GM has let back in. */

import type { HttpResult } from "../../web/connection/http";
import { askToReturn, isLetIn, readInvite, takeSeat } from "../../web/connection/joining";
import { pause } from "../../web/connection/pause";
import type { Table } from "../../web/connection/table";
import type { WorldLink } from "./adapter/storage";
import {
  flagMe,
  me,
  playersPresent,
  randomKey,
  store,
  stored,
  translate,
  userAt,
} from "./adapter/world";
import { askServer } from "./events";

const FLAG_POLL_INTERVAL_MS = 400;
const MOST_WAITS = 20;
const TIME_TO_VOUCH_MS = 3000;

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
  await flagMe({ returning: returnRequest.id });
  // The code is needed only if no GM's tab vouches for this user.
  const asking = setTimeout(() => onCode(returnRequest.code), TIME_TO_VOUCH_MS);
  const isAllowed = await isLetIn(link.server, returnRequest, isNeeded);
  clearTimeout(asking);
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

const vouchedFor = new Set<string>();

/**
 * A GM's tab tells the server which Foundry user has put a request's id in their own flags. The
 * server lets them in only if that seat has named the same user. The flags alone are followed,
 * since a tab that hides secrets is not told who is at the door.
 */
export function vouchForReturns(table: Table | undefined): void {
  if (!table?.isGm || table.status !== "online") return;
  for (const { id: user, flags } of playersPresent()) {
    const request = flags.returning;
    if (!request || vouchedFor.has(request + user)) continue;
    vouchedFor.add(request + user);
    void askServer(table, "foundry_vouch", { user, request }).then(({ wait }) => {
      if (wait) vouchedFor.delete(request + user);
    });
  }
}

function valueOrThrow<T>(answer: HttpResult<T>): T {
  if (answer.ok) return answer.value;
  throw new Error(
    answer.error.code === "unauthorized" ? translate("staleInvite") : answer.error.message,
  );
}
