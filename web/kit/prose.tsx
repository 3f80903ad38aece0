import type { ComponentChildren } from "preact";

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
