import { Search } from "lucide";
import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { QuickAction } from "../gm/ActionButton";
import { Dialog } from "../kit/Dialog";
import { Icon } from "../kit/Icon";
import { useKeys } from "../kit/keys";
import { NotLoaded } from "../kit/lazy";
import type { PaletteProps } from "./Palette";

const load = async () => (await import("./Palette")).Palette;

function NoPalette({ onClose }: PaletteProps) {
  return (
    <Dialog title="Find" onClose={onClose}>
      <NotLoaded />
    </Dialog>
  );
}

/** Opens the palette when a letter is typed outside any field, or on Ctrl+K. */
export function TypeAhead({ extras = [] }: { extras?: QuickAction[] }) {
  const [typed, setTyped] = useState<string>();
  const [loaded, setLoaded] = useState<{ Palette: ComponentType<PaletteProps> }>();
  const isOpen = typed !== undefined;
  useEffect(() => {
    if (isOpen && !loaded) {
      load().then(
        (Palette) => setLoaded({ Palette }),
        () => setLoaded({ Palette: NoPalette }),
      );
    }
  }, [isOpen]);
  // Until the palette's code arrives, what is typed is gathered here.
  const anchor = useKeys(({ key, ctrlKey, metaKey, altKey }) => {
    if (isOpen && key === "Enter") return true;
    const isAsked = (ctrlKey || metaKey) && key === "k";
    const isText = !(ctrlKey || metaKey || altKey) && (isOpen ? /^.$/u : /^[\p{L}+-]$/u).test(key);
    if (isAsked || isText) setTyped((old = "") => (isText ? old + key : old));
    return isAsked || isText;
  });
  return (
    <div ref={anchor}>
      <button
        type="button"
        class="quiet icon"
        aria-label="Find"
        title="Find an ability or an action. Or just start typing"
        onClick={() => setTyped("")}
      >
        <Icon of={Search} />
      </button>
      {isOpen && loaded && (
        <loaded.Palette
          typed={typed}
          extras={extras}
          onType={setTyped}
          onClose={() => setTyped(undefined)}
        />
      )}
    </div>
  );
}
