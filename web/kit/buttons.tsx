import type { ComponentChildren } from "preact";
import { DialogButton } from "./Dialog";

/** The last row of a form, with its one button. */
export function SubmitRow({ busy, children }: { busy?: boolean; children: ComponentChildren }) {
  return (
    <div class="row end">
      <button type="submit" class="primary" aria-busy={busy}>
        {children}
      </button>
    </div>
  );
}

interface ConfirmProps {
  label: ComponentChildren;
  question: string;
  warning?: string;
  class?: string;
  name?: string;
  /** The button that goes ahead. */
  children(close: () => void): ComponentChildren;
}

/** A button that asks its question first, with Cancel beside the way ahead. */
export function ConfirmButton({ question, warning, children, ...button }: ConfirmProps) {
  return (
    <DialogButton {...button} title={question}>
      {(close) => (
        <div class="stack">
          {warning && <p>{warning}</p>}
          <div class="row end">
            <button type="button" onClick={close}>
              Cancel
            </button>
            {children(close)}
          </div>
        </div>
      )}
    </DialogButton>
  );
}
