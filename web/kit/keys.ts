import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * Keys that are pressed outside a field, and Ctrl shortcuts even in one, in the page or window that
 * holds the returned element. `onKey` returns true for one that it has used.
 */
export function useKeys(onKey: (event: KeyboardEvent) => boolean) {
  const element = useRef<HTMLDivElement>(null);
  const latest = useRef(onKey);
  latest.current = onKey;
  useLayoutEffect(() => {
    // In Foundry this is the window's shadow root, so Foundry keeps its keys everywhere else.
    const root = element.current?.getRootNode() as Document | ShadowRoot | undefined;
    function pressed(event: Event) {
      const target = event.composedPath()[0] as Element;
      const isTyping = target.closest("input:not([type=checkbox]), select, textarea, dialog");
      const key = event as KeyboardEvent;
      const isShortcut = key.ctrlKey || key.metaKey;
      if ((isTyping && !isShortcut) || key.repeat || root?.querySelector("dialog[open]")) return;
      if (!latest.current(key)) return;
      event.preventDefault();
      event.stopPropagation();
    }
    root?.addEventListener("keydown", pressed);
    return () => root?.removeEventListener("keydown", pressed);
  }, []);
  return element;
}
