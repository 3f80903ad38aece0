import type { IconNode } from "lucide";
import type { ComponentChildren } from "preact";
import type { Tone } from "./Badge";
import { Icon } from "./Icon";

interface Props {
  tone?: Tone;
  icon?: IconNode;
  title?: string;
  /** Makes it a button. With `pressed` too, it is one that is on or off. */
  onClick?(): void;
  pressed?: boolean;
  children: ComponentChildren;
}

/** A short fact or choice, in a pill. */
export function Chip({ tone, icon, title, onClick, pressed, children }: Props) {
  const shared = { class: `chip ${tone ?? ""}`, title };
  const content = (
    <>
      {icon && <Icon of={icon} />}
      {children}
    </>
  );
  return onClick ? (
    <button type="button" {...shared} aria-pressed={pressed} onClick={onClick}>
      {content}
    </button>
  ) : (
    <span {...shared}>{content}</span>
  );
}
