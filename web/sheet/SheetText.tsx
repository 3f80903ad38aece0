import { useTable } from "../connection/hooks";
import { TextInput } from "../kit/inputs";

const BORIGON_EXAMPLE = `Test Pilot
PF: 2, MA: 3, IN: 2, IU: 1, PY: 2, MP: 0
HP: 20
Jet Pilot 3 (d) (PF + MA + IN + IU): Flies jets.
Reaction Time 3`;

const KARMA_EXAMPLE = `Calla
Karma: 100
Riding 3`;

/** A typed or JSON sheet, pasted or read from a file. */
export function SheetText({ text, onChange }: { text?: string; onChange(text?: string): void }) {
  const example = useTable().plays("borigon") ? BORIGON_EXAMPLE : KARMA_EXAMPLE;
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
          onChange={async ({ currentTarget }) => onChange(await currentTarget.files?.[0]?.text())}
        />
      </label>
    </div>
  );
}
