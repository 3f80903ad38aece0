import { useState } from "preact/hooks";
import { useGames } from "../kit/gameViews";
import { TextInput } from "../kit/inputs";
import { Problem } from "../kit/layout";

/** A typed or JSON sheet, pasted or read from a file. */
export function SheetText({ text, onChange }: { text?: string; onChange(text?: string): void }) {
  const example = useGames()[0]?.exampleSheet;
  const [unreadable, setUnreadable] = useState<string>();
  async function read(file: File) {
    try {
      // Without `fatal`, a file in another encoding would be read with garbled accents and no
      // error.
      onChange(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
      setUnreadable(undefined);
    } catch {
      setUnreadable(`${file.name} is not UTF-8 text. Save it as that, or paste it above.`);
    }
  }
  return (
    <div class="stack tight">
      <TextInput
        label="Sheet text"
        required
        rows={9}
        placeholder={example}
        value={text}
        onChange={onChange}
      />
      <label class="field">
        <small>Or open a file</small>
        <input
          type="file"
          accept=".txt,.json,text/plain,application/json"
          onChange={({ currentTarget: { files } }) => files?.[0] && read(files[0])}
        />
      </label>
      {unreadable && <Problem refusal={{ message: unreadable }} />}
    </div>
  );
}
