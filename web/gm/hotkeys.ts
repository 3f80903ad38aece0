import { useEffect, useRef } from "preact/hooks";

/** Digit keys, pressed while the returned element is on screen and nothing is being typed. */
export function useDigitKeys(onDigit: (digit: number) => boolean) {
  const element = useRef<HTMLDivElement>(null);
  const latest = useRef(onDigit);
  latest.current = onDigit;
  useEffect(() => {
    // In Foundry this is the window's shadow root, so the hotbar keeps its digits everywhere else.
    const root = element.current?.getRootNode();
    function pressed(event: Event) {
      const { key, repeat, ctrlKey, metaKey, altKey } = event as KeyboardEvent;
      const target = event.composedPath()[0] as Element;
      const isTyping = target.closest("input:not([type=checkbox]), select, textarea, dialog");
      if (isTyping || repeat || ctrlKey || metaKey || altKey) return;
      if (!element.current?.offsetParent || !latest.current(Number(key))) return;
      event.preventDefault();
      event.stopPropagation();
    }
    root?.addEventListener("keydown", pressed);
    return () => root?.removeEventListener("keydown", pressed);
  }, []);
  return element;
}
