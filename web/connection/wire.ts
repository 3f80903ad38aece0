/** What travels over the socket, around the shapes that are generated from the rules. */

import type { AnyCommandIn, AnyRecord, Card, Facts } from "../generated/protocol";

export const PROTOCOL = 1;
export const LARGEST_MESSAGE = 256 * 1024;

/** With room to spare for the packet around it. */
export function fitsInAMessage(message: object): boolean {
  return new TextEncoder().encode(JSON.stringify(message)).length <= LARGEST_MESSAGE - 100;
}

/** With `max_price`, the price that the user was shown, it is refused if it would cost more. */
export type Command = AnyCommandIn & { max_price?: number };

export interface Refusal {
  code: string;
  message: string;
  fields?: Record<string, string[]>;
}

/** One entry of the table's log, with those of its facts that this seat may know. */
export interface Entry extends Partial<Facts> {
  seq: number;
  type: string;
  at: string;
  mark: string;
  seat?: string;
  by?: string;
  /** For the GM: the notices, and the names of other fields, that nobody else is sent. */
  gm_only?: string[];
  changes?: Record<string, AnyRecord | null>;
  /** Its card when it was made. Draw `table.cards.of(entry)`, which follows later changes. */
  card?: Card;
  /** The new cards of the earlier entries that it amends, reveals or undoes. */
  redrawn?: Card[];
}

export interface Snapshot {
  protocol: number;
  table: string;
  seq: number;
  mark: string;
  seat: string;
  records: Record<string, AnyRecord>;
  entries: Entry[];
}

export interface Presence {
  online: string[];
  spectators: number;
  /** For the GM: the newest entry that each seat has had on screen. */
  seen: Record<string, number>;
  /** For the GM: who asks to be let back in. */
  returns?: { id: string; seat: string; code: string }[];
  /** For the GM, even with secrets hidden: changes when the invite is replaced. */
  invite_mark?: string;
}

export type Refused = { ok: false; error: Refusal };
export type CommandResult = { ok: true; entry: Entry } | Refused;
export type QueryResult<T> = { ok: true; preview: T } | Refused;

export function refused(code: string, message: string): Refused {
  return { ok: false, error: { code, message } };
}

/** Whether it rolls dice, or asks for a roll, and so can say who sees them. */
export function hasVisibility(
  command: Command,
): command is Extract<Command, { type: "roll" | "dice.roll" | "request.make" }> {
  return ["roll", "dice.roll", "request.make"].includes(command.type);
}

/** For a command's changes. JSON drops an undefined field, and the old value would then stand. */
export function blanksAsNull(edits: object): Record<string, unknown> {
  return Object.fromEntries(Object.entries(edits).map(([name, value]) => [name, value ?? null]));
}
