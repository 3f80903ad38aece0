/** The second half of a double click or tap does nothing, whichever button it lands on. */

const DOUBLE_CLICK_MS = 350;
const SAME_SPOT_PX = 16;

interface Press {
  at: number;
  button: Element;
  /** Absent for a press made with the keyboard. */
  spot?: { x: number; y: number };
}

/**
 * Guards every button inside `root`, and so every form. A button that is meant to be pressed in
 * quick succession, and sends nothing, opts out with `data-repeats`.
 */
export function ignoreDoubleClicks(root: HTMLElement): void {
  let last: Press | undefined;
  function judge(event: MouseEvent) {
    const button = (event.target as Element).closest("button:not([data-repeats])");
    if (!button) return;
    const spot = event.detail ? { x: event.clientX, y: event.clientY } : undefined;
    const press = { at: event.timeStamp, button, spot };
    if (last && repeats(last, press)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      last = press;
      showResting(root, press);
    }
  }
  root.addEventListener("click", judge, { capture: true });
  // Whoever has typed since means to send again.
  root.addEventListener("input", () => {
    last = undefined;
  });
}

/** The first click may have closed a dialog or moved a list, and put another button in its place. */
function repeats(first: Press, second: Press): boolean {
  if (second.at - first.at >= DOUBLE_CLICK_MS) return false;
  if (first.button === second.button) return true;
  if (!first.spot || !second.spot) return false;
  return Math.hypot(first.spot.x - second.spot.x, first.spot.y - second.spot.y) < SAME_SPOT_PX;
}

/** Marks the pressed button, and any that comes under the pointer, until they can act again. */
function showResting(root: HTMLElement, { at, button, spot }: Press): void {
  const scope = root.getRootNode() as Document | ShadowRoot;
  const resting = new Set<Element>();
  let frame = 0;
  function rest(each: Element | null | undefined) {
    if (!each || each.hasAttribute("aria-disabled")) return;
    each.setAttribute("aria-disabled", "true");
    resting.add(each);
  }
  function watch() {
    if (spot) rest(scope.elementFromPoint(spot.x, spot.y)?.closest("button"));
    frame = requestAnimationFrame(watch);
  }
  button.setAttribute("data-pressed", "");
  rest(button);
  watch();
  setTimeout(
    () => {
      cancelAnimationFrame(frame);
      button.removeAttribute("data-pressed");
      for (const each of resting) each.removeAttribute("aria-disabled");
    },
    at + DOUBLE_CLICK_MS - performance.now(),
  );
}
