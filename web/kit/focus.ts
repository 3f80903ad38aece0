/** Keeps the keyboard's place when a press removes the button that had the focus. */

/** The focus goes to what held the button. On another button, a second Enter could do harm. */
export function keepFocus(root: HTMLElement): void {
  let holders: HTMLElement[] = [];
  const removals = new MutationObserver(() => {
    if (holders[0]?.isConnected) return;
    removals.disconnect();
    const holder = holders.find((each) => each.isConnected);
    if (!holder || document.activeElement !== document.body) return;
    if (!holder.hasAttribute("tabindex")) {
      holder.tabIndex = -1;
      holder.addEventListener("blur", () => holder.removeAttribute("tabindex"), { once: true });
    }
    holders = holders.slice(holders.indexOf(holder));
    holder.focus({ preventScroll: true });
    // It may go next, as a list does after its last row.
    watch();
  });
  const watch = () => removals.observe(root, { childList: true, subtree: true });
  root.addEventListener(
    "click",
    (event) => {
      const button = (event.target as Element).closest("button");
      // A press made with the keyboard has no click count.
      if (event.detail || !button?.matches(":focus")) return;
      const path = event.composedPath() as HTMLElement[];
      holders = path.slice(path.indexOf(button), path.indexOf(root));
      watch();
    },
    { capture: true },
  );
  root.addEventListener("focusin", ({ target }) => {
    // A dialog gives the focus back to the button that opened it, which its form may remove.
    if (target !== holders[0] && !(target as Element).closest("dialog")) removals.disconnect();
  });
  root.addEventListener("pointerdown", () => removals.disconnect());
}
