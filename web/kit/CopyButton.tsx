import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";

const COPIED_LABEL_MS = 2000;

interface Props {
  /** What is copied, for a screen reader. */
  label: string;
  from: RefObject<HTMLInputElement | HTMLTextAreaElement | null>;
}

export function CopyButton({ label, from }: Props) {
  const [word, setWord] = useState("Copy");
  useEffect(() => {
    const timer = setTimeout(() => setWord("Copy"), COPIED_LABEL_MS);
    return () => clearTimeout(timer);
  }, [word]);
  function copy(button: HTMLElement) {
    from.current?.select();
    // `navigator.clipboard` is missing on plain http, which is how a home network reaches us.
    const copied = button.ownerDocument.execCommand("copy");
    setWord(copied ? "Copied" : "Copy by hand");
    if (copied) button.focus();
  }
  return (
    <button type="button" aria-live="polite" onClick={(event) => copy(event.currentTarget)}>
      {word}
      <span class="unseen"> {label}</span>
    </button>
  );
}
