import { createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import type { Answers, Commands } from "../generated/protocol";
import type { Signal } from "./signal";
import type { Table } from "./table";
import type { Command, Entry, QueryResult, Refusal, Refused } from "./wire";

export const TableContext = createContext<Table | null>(null);

/** Draws the component again whenever the signal fires. */
export function useSignal<T>(signal: Signal<T>): void {
  const [, redraw] = useReducer((count: number, _: null) => count + 1, 0);
  useLayoutEffect(() => signal.on(() => redraw(null)), [signal]);
}

/** The table. The component is drawn again when its records, status or presence change. */
export function useTable(): Table {
  const table = useContext(TableContext);
  if (!table) throw new Error("A view needs a TableContext around it.");
  useSignal(table.changed);
  return table;
}

interface Sender {
  /** Resolves with the entry, or with undefined once `refusal` is set. */
  send(command: Command): Promise<Entry | undefined>;
  busy: boolean;
  refusal?: Refusal;
  clear(): void;
}

/** Makes one request at a time, so that a double click does not act twice. */
export function useOneAtATime() {
  const underWay = useRef(false);
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<Refusal>();

  /** Resolves with undefined if another is still under way. */
  async function run<Answer extends { ok: true }>(ask: () => Promise<Answer | Refused>) {
    if (underWay.current) return undefined;
    underWay.current = true;
    setBusy(true);
    const answer = await ask();
    underWay.current = false;
    setBusy(false);
    setRefusal(answer.ok ? undefined : answer.error);
    return answer;
  }
  return { run, busy, refusal, clear: () => setRefusal(undefined) };
}

const TIME_TO_READ_MS = 2000;

/**
 * Gives a function to call with each refusal. One becomes news if its control has gone, or goes
 * before it could be read: after a reconnection, the refusal can arrive ahead of its reason.
 */
function useNewsIfUnread(table: Table): (refusal: Refusal) => void {
  const isDrawn = useRef(true);
  const unread = useRef<{ refusal: Refusal; read: AbortSignal }>(undefined);
  useLayoutEffect(
    () => () => {
      isDrawn.current = false;
      const last = unread.current;
      if (last && !last.read.aborted) table.refusedUnseen.emit(last.refusal);
    },
    [],
  );
  return (refusal) => {
    if (!isDrawn.current) return table.refusedUnseen.emit(refusal);
    const reading = new AbortController();
    const markRead = () => reading.abort();
    setTimeout(markRead, TIME_TO_READ_MS);
    // Whoever closes the dialog or tries again has seen it.
    for (const type of ["pointerdown", "keydown", "click"]) {
      addEventListener(type, markRead, { capture: true, signal: reading.signal });
    }
    unread.current = { refusal, read: reading.signal };
  };
}

/**
 * Sends one command at a time. If the control has gone before its refusal is read, as when
 * someone else took the item first, that becomes news.
 *
 * A refusal is dropped once it has stopped being true.
 */
export function useSender(): Sender {
  const table = useTable();
  const { run, ...state } = useOneAtATime();
  const last = useRef<Sent>(undefined);
  const isOutdated = useIsOutdated(table, state.refusal, last.current);
  useEffect(() => {
    if (isOutdated) state.clear();
  }, [isOutdated]);
  const refused = useNewsIfUnread(table);

  async function send(command: Command) {
    const answer = await run(async () => {
      const result = await table.sendUnlessObjected(command);
      last.current = { command, revision: table.revision };
      return result;
    });
    if (answer?.ok) return answer.entry;
    if (answer) refused(answer.error);
    return undefined;
  }
  return { send, ...state };
}

interface Sent {
  command: Command;
  /** The table's, when it was answered. */
  revision: number;
}

/** These refusals depend on how the table stands, and the others only on what was sent. */
const PASSING_CODES = ["refused", "conflict", "not_found"];

/**
 * Previews the refused command again whenever the table changes, so that a busy table does not
 * sweep away a refusal that still holds.
 */
function useIsOutdated(table: Table, refusal?: Refusal, sent?: Sent): boolean {
  const mayPass = refusal && PASSING_CODES.includes(refusal.code);
  const isDue = mayPass && sent?.revision !== table.revision;
  const now = usePreview(isDue ? sent?.command : undefined);
  if (!isDue || !sent || table.objection?.(sent.command)) return false;
  if ((now.value?.price ?? 0) > (sent.command.max_price ?? Infinity)) return false;
  if (!now.refusal) return now.value !== undefined;
  // A conflict tells of a change that did happen, whatever else has come to stand in the way.
  return refusal.code !== "conflict" && now.refusal.message !== refusal.message;
}

export interface QueryState<T> {
  /** The last answer stays until the next arrives, so that nothing flickers. */
  value?: T;
  /** The value answers an earlier form of the command. */
  isStale?: boolean;
  refusal?: Refusal;
}

/** For `max_price`: none while the preview has yet to catch up with what was typed. */
export function priceShown({ value, isStale }: QueryState<Preview>): number | undefined {
  return value && !isStale ? (value.price ?? 0) : undefined;
}

export interface Preview {
  /** In HP or karma. Negative for a refund. */
  price?: number;
  notices?: string[];
  differences?: string[];
  /** In a preview of `queue.accept`: it is sent back, so that just what was read is accepted. */
  digest?: string;
  /** Set if the command would go to the GM first. */
  waiting?: string;
}

/** A command's preview, kept up to date as the command and the table change. */
export function usePreview<T = Preview>(
  command: Command | undefined,
  about?: string,
): QueryState<T> {
  const table = useTable();
  const revision = about ? table.revisionOf(about) : table.revision;
  const key = command && JSON.stringify(command);
  const wanted = useRef<{ key?: string; revision: number }>({ revision: 0 });
  const asking = useRef(false);
  const [answer, setAnswer] = useState<QueryResult<T> & { key?: string }>();
  useEffect(() => {
    wanted.current = { key, revision };
    if (!key) setAnswer(undefined);
    if (!asking.current) void ask();
    return () => {
      wanted.current = { revision: 0 };
    };

    // Only one request is in flight. Any changes made meanwhile lead to a single further request.
    async function ask() {
      asking.current = true;
      let asked: typeof wanted.current | undefined;
      while (asked !== wanted.current && wanted.current.key) {
        asked = wanted.current;
        const result = await table.sharedQuery<T>(JSON.parse(wanted.current.key));
        if (asked.key === wanted.current.key) setAnswer({ ...result, key: asked.key });
      }
      asking.current = false;
    }
  }, [table, key, revision]);
  if (!key || !answer) return {};
  return answer.ok
    ? { value: answer.preview, isStale: answer.key !== key }
    : { refusal: answer.error };
}

/**
 * A question's answer, kept up to date as the question and the table change.
 * One that is only `about` a character is not asked again for another's changes.
 */
export function useAnswer<Type extends keyof Answers>(
  question: (Commands[Type] & { type: Type }) | undefined,
  about?: string,
): QueryState<Answers[Type]> {
  return usePreview<Answers[Type]>(question, about);
}
