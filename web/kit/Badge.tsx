/** Small marks in a tone: a word, or a bar. */

import type { ComponentChildren } from "preact";

export type Tone = "good" | "bad" | "warn" | "secret" | "accent";

interface BadgeProps {
  tone?: Tone;
  title?: string;
  children?: ComponentChildren;
}

export function Badge({ tone, title, children }: BadgeProps) {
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
