import { X } from "lucide";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useBack } from "./back";
import { Icon } from "./Icon";

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose(): void;
  children?: ComponentChildren;
}

/**
 * A modal dialog that is open while it is mounted. Closing it returns the focus to where it was.
 */
export function Dialog(props: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useBack(props.onClose);
  useLayoutEffect(() => {
    const element = dialog.current;
    if (!element) return;
    const focusFirst = () => element.querySelector<HTMLElement>("input, select, textarea")?.focus();
    element.showModal();
    focusFirst();
    // A form whose code is still being fetched gets the focus when it comes.
    const focused = element.querySelector(":focus");
    const loading = new MutationObserver(() => {
      if (element.querySelector(".loading")) return;
      loading.disconnect();
      if (element.querySelector(":focus") === focused) focusFirst();
    });
    if (element.querySelector(".loading"))
      loading.observe(element, { childList: true, subtree: true });
    return () => {
      loading.disconnect();
      element.close();
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      class={props.wide ? "wide" : undefined}
      aria-labelledby={id}
      onClose={(event) => event.target === dialog.current && props.onClose()}
    >
      <header>
        <h2 id={id}>{props.title}</h2>
        <button type="button" class="quiet icon" aria-label="Close" onClick={props.onClose}>
          <Icon of={X} />
        </button>
      </header>
      {props.children}
    </dialog>
  );
}

interface DialogButtonProps {
  label: ComponentChildren;
  title: string;
  class?: string;
  /** The button's accessible name, when its label alone would not tell it from others. */
  name?: string;
  wide?: boolean;
  children(close: () => void): ComponentChildren;
}

export function DialogButton(props: DialogButtonProps) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <button
        type="button"
        class={props.class}
        aria-label={props.name}
        onClick={() => setOpen(true)}
      >
        {props.label}
      </button>
      {open && (
        <Dialog title={props.title} wide={props.wide} onClose={close}>
          {props.children(close)}
        </Dialog>
      )}
    </>
  );
}
