import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";

/** Has the browser's Back call `undo`, once. Returns the function that cancels that. */
export type OnBack = (undo: () => void) => () => void;

/** Only the page provides it. In Foundry the browser's history is Foundry's own. */
export const BackContext = createContext<OnBack | undefined>(undefined);

/** While the component is mounted, Back calls `close` and stays on the page. */
export function useBack(close: () => void): void {
  const onBack = useContext(BackContext);
  const latest = useRef(close);
  latest.current = close;
  useLayoutEffect(() => onBack?.(() => latest.current()), [onBack]);
}
