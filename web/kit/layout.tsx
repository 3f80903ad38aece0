import { X } from "lucide";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Refusal } from "../connection/wire";
import type { Line } from "../generated/protocol";
import { useBack } from "./back";
import { Icon } from "./Icon";
import { signed } from "./words";
import "./kit.css";

interface Children {
  children?: ComponentChildren;
}

/** A titled section. `actions` stand at the end of its heading. */
export function Panel(props: Children & { title: string; actions?: ComponentChildren }) {
  const id = useId();
  return (
    <section class="panel" aria-labelledby={id}>
      <header>
        <h2 id={id}>{props.title}</h2>
        {props.actions && <div class="row">{props.actions}</div>}
      </header>
      {props.children}
    </section>
  );
}

/** Stands in for an empty list, and says what to do next. */
export function Empty({ children }: Children) {
  return <p class="empty">{children}</p>;
}

export function Problem({ refusal }: { refusal?: Pick<Refusal, "message"> }) {
  return refusal ? (
    <p class="problem" role="alert">
      {refusal.message}
    </p>
  ) : null;
}

export type Tone = "good" | "bad" | "warn" | "secret" | "accent";

export function Badge({ tone, title, children }: Children & { tone?: Tone; title?: string }) {
  return (
    <span class={`badge ${tone ?? ""}`} title={title}>
      {children}
    </span>
  );
}

export function Meter(props: { label: string; value: number; max: number; tone?: Tone }) {
  const { label, value, max, tone } = props;
  return <progress class={tone} aria-label={label} value={value} max={Math.max(max, 1)} />;
}

/** The lines that make up a number. */
export function Sum({ lines, total }: { lines: Line[]; total?: [string, ComponentChildren] }) {
  return (
    <dl class="sum">
      {lines.map((line, index) => (
        <div key={index}>
          <dt>
            {line.label} {line.hidden && <Badge tone="secret">hidden</Badge>}
          </dt>
          <dd>{signed(line.value)}</dd>
        </div>
      ))}
      {total && (
        <div class="total">
          <dt>{total[0]}</dt>
          <dd>{total[1]}</dd>
        </div>
      )}
    </dl>
  );
}

/**
 * A modal dialog that is open while it is mounted. Closing it returns the focus to where it was.
 */
export function Dialog(props: Children & { title: string; wide?: boolean; onClose(): void }) {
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

interface TabsProps<Key> {
  label: string;
  tabs: { key: Key; label: ComponentChildren }[];
  current: Key | undefined;
  onPick(key: NoInfer<Key>): void;
}

/** The row of tabs alone: the caller draws whichever view is current. */
export function Tabs<Key extends string>({ label, tabs, current, onPick }: TabsProps<Key>) {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map((tab) => (
        <button
          key={tab.key}
          type="button"
          aria-current={tab.key === current || undefined}
          onClick={() => onPick(tab.key)}
        >
          {tab.label}
        </button>
      ))}
    </nav>
  );
}

/** Short notes, run together as one paragraph. */
export function Remarks({ of: remarks = [] }: { of?: string[] }) {
  const phrases = remarks.map((remark) => remark.replace(/\.$/, ""));
  return phrases.length ? <small>{phrases.join("\u00a0· ")}</small> : null;
}

const LONGEST_UNFOLDED = 400;

/** A paragraph, which shows only its start if it is long. `children` follow the text. */
export function LongText({ text, children }: { text: string; children?: ComponentChildren }) {
  const whole = (
    <p>
      {text}
      {children}
    </p>
  );
  if (text.length <= LONGEST_UNFOLDED) return whole;
  return (
    <details class="folded">
      <summary>
        <span>{text.slice(0, LONGEST_UNFOLDED / 3)}… </span>
        <u>Read it all</u>
      </summary>
      {whole}
    </details>
  );
}
