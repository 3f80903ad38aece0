import { useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import { fitsInAMessage, type Refusal } from "../connection/wire";
import type { FileText } from "../generated/protocol";
import { useGames } from "../kit/gameViews";
import { TextInput } from "../kit/inputs";
import { Problem } from "../kit/layout";

interface Props {
  label?: string;
  example?: string;
  text?: string;
  onChange(text?: string): void;
}

const NOT_UTF_8: Refusal = {
  code: "invalid",
  message: "A file this large must be in UTF-8. Save it again in that encoding, or paste its text.",
};

/** A downloaded sheet is indented, and a long one fits in a message only without that. */
function compact(text: string): string {
  try {
    return JSON.stringify(JSON.parse(text));
  } catch {
    return text;
  }
}

/** A typed or JSON sheet, pasted or read from a file. */
export function SheetText({ label = "Sheet text", example, text, onChange }: Props) {
  const exampleSheet = useGames()[0]?.exampleSheet;
  const table = useTable();
  const [refusal, setRefusal] = useState<Refusal>();
  async function read(file: File) {
    // The server decodes it, so that a file reads here as it does on the command line.
    const bytes = new Uint8Array(await file.arrayBuffer());
    const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    const question = { type: "file.decode", content } as const;
    if (!fitsInAMessage(question)) {
      try {
        onChange(compact(new TextDecoder("utf-8", { fatal: true }).decode(bytes)));
        setRefusal(undefined);
      } catch {
        setRefusal(NOT_UTF_8);
      }
      return;
    }
    const answer = await table.query<FileText>(question);
    setRefusal(answer.ok ? undefined : answer.error);
    if (answer.ok) onChange(answer.preview.text);
  }
  return (
    <div class="stack tight">
      <TextInput
        label={label}
        required
        rows={9}
        placeholder={example ?? exampleSheet}
        value={text}
        onChange={onChange}
      />
      <label class="field">
        <small>Or open a file</small>
        <input
          type="file"
          accept=".txt,.md,.csv,.tsv,.json,text/*,application/json"
          onChange={({ currentTarget: { files } }) => files?.[0] && read(files[0])}
        />
      </label>
      <Problem refusal={refusal} />
    </div>
  );
}
