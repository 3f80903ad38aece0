import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useSender, useTable } from "../connection/hooks";
import type { QuickAction } from "../gm/ActionButton";
import { Dialog } from "../kit/Dialog";
import { Problem } from "../kit/layout";
import { matching, useRollActions } from "./actions";
import { useGmActions } from "./gmActions";
import "./palette.css";

const MOST_OFFERED = 8;

export interface PaletteProps {
  typed: string;
  onType(typed: string): void;
  /** What only the page around it can do, such as showing another view. */
  extras: QuickAction[];
  onClose(): void;
}

/** Finds an ability or an action from a few of its letters. */
export function Palette({ typed, onType, extras, onClose }: PaletteProps) {
  const table = useTable();
  const actions = [...useGmActions(), ...useRollActions(), ...extras];
  const offered = matching(actions, typed).slice(0, MOST_OFFERED);
  const [index, setIndex] = useState(0);
  const [chosen, setChosen] = useState<QuickAction>();
  const opened = actions.find(({ id }) => id && id === chosen?.id) ?? chosen;
  const { send, refusal, clear } = useSender();
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.setSelectionRange(typed.length, typed.length), []);

  async function choose(action?: QuickAction) {
    if (action?.form) return setChosen(action);
    if (!action || (action.command && !(await send(action.command)))) return;
    onClose();
    action.run?.();
  }
  function navigate(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && offered.length) setIndex((index + step + offered.length) % offered.length);
    else if (event.key === "Enter" && !event.isComposing) void choose(offered[index]);
    else return;
    event.preventDefault();
  }

  if (opened) {
    return (
      <Dialog key="form" title={opened.label.replace("…", "")} wide={opened.wide} onClose={onClose}>
        {opened.form?.(onClose)}
      </Dialog>
    );
  }
  return (
    <Dialog title={table.isGm ? "Roll or do" : "Roll"} onClose={onClose}>
      <div class="stack tight palette">
        <input
          ref={input}
          type="text"
          role="combobox"
          aria-label={table.isGm ? "An ability or an action" : "An ability"}
          aria-expanded={offered.length > 0}
          aria-controls="palette-list"
          aria-activedescendant={offered[index] && `palette-${index}`}
          autocomplete="off"
          value={typed}
          onKeyDown={navigate}
          onInput={(event) => {
            onType(event.currentTarget.value);
            setIndex(0);
            clear();
          }}
        />
        <Problem refusal={refusal} />
        <div id="palette-list" role="listbox" aria-label="Matches" hidden={!offered.length}>
          {offered.map((action, at) => (
            <button
              key={at}
              id={`palette-${at}`}
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={at === index}
              onClick={() => choose(action)}
            >
              {action.label} <small>{action.hint}</small>
            </button>
          ))}
        </div>
        <small>
          {offered.length ? "↑ ↓ to choose, Enter to do it" : "Nothing has those letters."}
        </small>
      </div>
    </Dialog>
  );
}
