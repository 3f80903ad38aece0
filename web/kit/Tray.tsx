import { ChevronDown } from "lucide";
import type { ComponentChildren } from "preact";
import { useBack } from "./back";
import { Icon } from "./Icon";

/**
 * Rises from the bottom of its view, and leaves the rest in use. Make it the view's last child.
 * Its handle, Escape and Back all call `onClose`.
 */
export function Tray(props: { label: string; onClose(): void; children: ComponentChildren }) {
  useBack(props.onClose);
  function closeOnEscape({ key, target }: KeyboardEvent) {
    if (key === "Escape" && !(target as Element).closest(".tray dialog")) props.onClose();
  }
  return (
    <section class="tray" aria-label={props.label} onKeyDown={closeOnEscape}>
      <button type="button" class="quiet tray-handle" aria-label="Put away" onClick={props.onClose}>
        <Icon of={ChevronDown} />
      </button>
      {props.children}
    </section>
  );
}
