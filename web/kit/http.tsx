/** Hooks and buttons for HTTP routes, like `useAnswer` and `CommandButton` for the socket. */

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type QueryState, useOneAtATime } from "../connection/hooks";
import type { HttpResult } from "../connection/http";
import { ConfirmButton } from "./buttons";
import { Problem } from "./layout";

/** Asks once, and again whenever a key changes. */
export function useFetched<T>(
  ask: () => Promise<HttpResult<T>>,
  keys: unknown[] = [],
): QueryState<T> {
  const [answer, setAnswer] = useState<HttpResult<T>>();
  useEffect(() => {
    let isWanted = true;
    void ask().then((answered) => isWanted && setAnswer(answered));
    return () => {
      isWanted = false;
    };
  }, keys);
  if (!answer) return {};
  return answer.ok ? { value: answer.value } : { refusal: answer.error };
}

/** A key for `useFetched` that changes at each interval, while `isOn`. */
export function useTicks(intervalMs: number, isOn: boolean): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const timer = isOn ? setInterval(() => setTicks((count) => count + 1), intervalMs) : undefined;
    return () => clearInterval(timer);
  }, [isOn]);
  return ticks;
}

/** As `useSender`, for a route. */
export function useRequest() {
  const { run, busy, refusal } = useOneAtATime();

  async function request<T>(ask: () => Promise<HttpResult<T>>, onDone?: (value: T) => void) {
    const answer = await run(ask);
    if (answer?.ok) onDone?.(answer.value);
  }
  return { request, busy, refusal };
}

interface RequestProps<T> {
  ask(): Promise<HttpResult<T>>;
  onDone?(value: T): void;
  class?: string;
  /** The button's accessible name, when its label alone would not tell it from others. */
  name?: string;
  children: ComponentChildren;
}

export function RequestButton<T>(props: RequestProps<T>) {
  const { request, busy, refusal } = useRequest();
  return (
    <>
      <button
        type="button"
        class={props.class}
        aria-label={props.name}
        aria-busy={busy}
        onClick={() => request(props.ask, props.onDone)}
      >
        {props.children}
      </button>
      <Problem refusal={refusal} />
    </>
  );
}

/** A button that asks for confirmation, with a warning, before it makes its request. */
export function ConfirmedRequestButton<T>(
  props: RequestProps<T> & { question: string; warning: string },
) {
  return (
    <ConfirmButton {...props} label={props.children}>
      {(close) => (
        <RequestButton
          class="danger"
          ask={props.ask}
          onDone={(value) => {
            close();
            props.onDone?.(value);
          }}
        >
          {props.children}
        </RequestButton>
      )}
    </ConfirmButton>
  );
}
