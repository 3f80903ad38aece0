/**
 * This tab's route, and the seats that this browser holds. Tokens are removed from the address
 * bar.
 */

import { type LinkKind, readLink } from "../connection/joining";
import { Signal } from "../connection/signal";
import { StoredValue } from "../kit/stored";

export interface Route {
  /** The kind of link that led here. Browsers have routes stored under this field's name. */
  door: LinkKind | "welcome";
  token: string;
}

interface KnownSeat extends Route {
  table: string;
  tableName: string;
  seat: string;
  name: string;
}

export const SERVER = new URL(".", location.href).href;
/** A browser may keep the catalogue for good, if it asks for it by this hash. */
export const CATALOGUE_HASH = (
  document.querySelector("meta[name=catalogue-hash]") as HTMLMetaElement
).content;
export const WELCOME: Route = { door: "welcome", token: "" };

export const routeChanged = new Signal();
export const hostKey = new StoredValue<string>("localStorage", "host");

const current = new StoredValue<Route>("sessionStorage", "visit");
const seats = new StoredValue<KnownSeat[]>("localStorage", "seats");

export function navigate(route: Route): void {
  current.set({ door: route.door, token: route.token });
  routeChanged.emit();
}

/**
 * Goes to the link in the address bar, or else what this tab was showing, or else the seat last
 * used.
 */
export function followAddress(): void {
  const linked = readLink(location.hash);
  if (linked) history.replaceState(null, "", location.pathname + location.search);
  navigate(linked ?? current.get() ?? knownSeats()[0] ?? WELCOME);
}

export function currentRoute(): Route {
  return current.get() ?? WELCOME;
}

/** The most recently used comes first. */
export function knownSeats(): KnownSeat[] {
  return seats.get() ?? [];
}

export function rememberSeat(seat: KnownSeat): void {
  const isAnother = (other: KnownSeat) => other.table !== seat.table || other.seat !== seat.seat;
  seats.set([seat, ...knownSeats().filter(isAnother)]);
}

export function forgetSeats(isGone: (seat: KnownSeat) => boolean): void {
  seats.set(knownSeats().filter((seat) => !isGone(seat)));
}

export interface GmAccess {
  gm_token: string;
}
