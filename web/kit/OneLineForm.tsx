import { useRef, useState } from "preact/hooks";
import { SubmitRow } from "./buttons";
import { SecretInput } from "./inputs";

interface Props {
  label: string;
  hint: string;
  submit: string;
  /** Gives the problem with the text, if there is one. */
  onSubmit(text: string): Promise<string | undefined> | string | undefined;
}

/** Asks for a link or a token, masked since the screen may be shared. A double click does not act twice. */
export function OneLineForm({ label, hint, submit, onSubmit }: Props) {
  const [text = "", setText] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const underWay = useRef(false);
  async function send(event: Event) {
    event.preventDefault();
    if (underWay.current) return;
    underWay.current = true;
    const found = await onSubmit(text);
    underWay.current = false;
    setProblem(found);
    if (!found) setText(undefined);
  }
  return (
    <form class="stack" onSubmit={send}>
      <SecretInput
        label={label}
        hint={hint}
        required
        problem={problem}
        value={text}
        onChange={setText}
      />
      <SubmitRow>{submit}</SubmitRow>
    </form>
  );
}
