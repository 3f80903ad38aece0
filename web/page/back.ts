/** Back closes a dialog or returns to the last view. Each of those has a numbered history entry. */

import type { OnBack } from "../kit/back";

const undos = new Map<number, () => void>();
let current: number = history.state?.step ?? 0;

export const onBack: OnBack = (undo) => {
  if (current === 0) history.replaceState({ step: 0 }, "");
  // The entry of a dialog that was closed some other way is used again.
  if (current === 0 || undos.has(current)) history.pushState({ step: ++current }, "");
  const step = current;
  undos.set(step, undo);
  return () => {
    if (undos.get(step) === undo) undos.delete(step);
  };
};

export function followBack({ state }: PopStateEvent): void {
  // An entry with no step is a link that was pasted into the address bar.
  const wentBack = state?.step < current;
  current = state?.step ?? 0;
  const due = [...undos].filter(([step]) => step > current).reverse();
  for (const [step, undo] of due) {
    undos.delete(step);
    undo();
  }
  if (wentBack && !due.length) history.back();
}
