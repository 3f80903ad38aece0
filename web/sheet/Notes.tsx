import { useSender, useTable } from "../connection/hooks";
import type { Character } from "../generated/protocol";
import { SubmitRow } from "../kit/buttons";
import { TextInput } from "../kit/inputs";
import { Empty, Panel, Problem } from "../kit/layout";
import { useDraft } from "../kit/useDraft";

export function Notes({ character }: { character: Character }) {
  const table = useTable();
  return (
    <Panel title="Notes">
      {character.notes.length ? (
        <ul class="list">
          {character.notes.map((note, index) => (
            <li key={index} class="prose">
              {note}
            </li>
          ))}
        </ul>
      ) : (
        <Empty>
          The sheet has no open notes.{table.controls(character) && " Edit it below to add some."}
        </Empty>
      )}
      {table.controls(character) && !table.discreet && <PrivateNote character={character} />}
    </Panel>
  );
}

function PrivateNote({ character }: { character: Character }) {
  const stored = useTable().one("private_note", character.id).text;
  const { send, busy, refusal } = useSender();
  const [draft, setDraft] = useDraft<{ text: string; was: string } | undefined>(
    `note:${character.id}`,
    undefined,
    { busy },
  );
  const isOvertaken = refusal?.code === "conflict";
  return (
    <form
      class="stack tight"
      onSubmit={async (event) => {
        event.preventDefault();
        const note = draft && { text: draft.text, was: isOvertaken ? stored : draft.was };
        if (note && (await send({ type: "character.note", character: character.id, ...note })))
          setDraft(undefined);
      }}
    >
      <TextInput
        label="Private notes"
        hint="Only the character's player and the GM can read these."
        rows={4}
        value={draft?.text ?? stored}
        onChange={(text = "") => setDraft({ text, was: draft?.was ?? stored })}
      />
      <Problem refusal={refusal} />
      {isOvertaken && <p class="foreseen prose">They now read: {stored}</p>}
      {draft && (
        <SubmitRow busy={busy}>{isOvertaken ? "Save mine instead" : "Save notes"}</SubmitRow>
      )}
    </form>
  );
}
