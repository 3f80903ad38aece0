/** Where this tab is, and the seats that this browser holds. Tokens never stay in the address bar. */

import { type Door, readLink } from "../connection/joining";
import { Signal } from "../connection/signal";
import { Stored } from "./stored";

export interface Visit {
  door: Door | "welcome";
  token: string;
}

export interface KnownSeat extends Visit {
  table: string;
  tableName: string;
  seat: string;
  name: string;
}

export const SERVER = new URL(".", location.href).href;
export const WELCOME: Visit = { door: "welcome", token: "" };

export const moved = new Signal();
export const hostKey = new Stored<string>("localStorage", "host");

const here = new Stored<Visit>("sessionStorage", "visit");
const seats = new Stored<KnownSeat[]>("localStorage", "seats");

export function go(visit: Visit): void {
  here.set({ door: visit.door, token: visit.token });
  moved.emit();
}

/** A link wins, then what this tab was showing, then the seat that was used last. */
export function followAddress(): void {
  const linked = readLink(location.hash);
  if (linked) history.replaceState(null, "", location.pathname + location.search);
  go(linked ?? here.get() ?? knownSeats()[0] ?? WELCOME);
}

export function currentVisit(): Visit {
  return here.get() ?? WELCOME;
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

export interface Opened {
  gm_token: string;
}
