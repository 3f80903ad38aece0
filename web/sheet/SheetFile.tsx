import { useEffect, useState } from "preact/hooks";
import { usePreview, useSender, useTable } from "../connection/hooks";
import { type Command, fitsInAMessage, type Refusal } from "../connection/wire";
import type { Character, Editable, Sheet, SheetIn } from "../generated/protocol";
import { SubmitRow } from "../kit/buttons";
import { CommandButton, PreviewNotices } from "../kit/commands";
import { DialogButton } from "../kit/Dialog";
import { download } from "../kit/download";
import { Panel, Problem } from "../kit/layout";
import { useDraft } from "../kit/useDraft";
import { SheetForm } from "./LazySheetForm";
import { SheetText } from "./SheetText";
import { withoutWhatTheyShare } from "./sheetChanges";

/** The sheet as a whole: editing it, bringing it up to date from a file, and taking it away. */
export function SheetFile({ character }: { character: Character }) {
  const table = useTable();
  const [refusal, setRefusal] = useState<Refusal>();
  async function save() {
    const result = await table.query<Sheet>({ type: "character.sheet", character: character.id });
    setRefusal(result.ok ? undefined : result.error);
    if (result.ok)
      download(`${character.name}.json`, new Blob([JSON.stringify(result.preview, null, 2)]));
  }
  return (
    <Panel title="The whole sheet">
      <div class="row">
        {table.controls(character) && (
          <>
            <DialogButton label="Edit" title={`Edit ${character.name}`} wide>
              {(close) => <Edit character={character} onDone={close} />}
            </DialogButton>
            <DialogButton label="Update from a sheet" title={`Update ${character.name}`} wide>
              {(close) => <Update character={character} onDone={close} />}
            </DialogButton>
          </>
        )}
        <button type="button" onClick={save}>
          Download
        </button>
        {table.isGm && (
          <CommandButton
            class="danger"
            confirm={`Remove ${character.name} from the table?`}
            command={{ type: "character.remove", character: character.id }}
          >
            Remove character
          </CommandButton>
        )}
        <Problem refusal={refusal} />
      </div>
    </Panel>
  );
}

interface Editing {
  sheet: SheetIn;
  was: SheetIn;
  version: string;
}

/**
 * Of a sheet too long to send twice, only the changes go. If even those are too long, it goes once
 * with its version, so that another's edit is a conflict and is not merged.
 */
function updateFrom({ id }: Character, { sheet, was, version }: Editing): Command {
  const update = { type: "character.update", character: id } as const;
  const merging = [[was, sheet], withoutWhatTheyShare(was, sheet)]
    .map(([old, wanted]) => ({ ...update, was: JSON.stringify(old), text: JSON.stringify(wanted) }))
    // The connection adds an id, which needs room too.
    .find((command) => fitsInAMessage({ ...command, id }));
  return merging ?? { ...update, text: JSON.stringify(sheet), version };
}

interface Props {
  character: Character;
  onDone(): void;
}

function Edit({ character, onDone }: Props) {
  const table = useTable();
  const { send, busy, refusal } = useSender();
  const [fetched, setFetched] = useState<Editing>();
  const [editing = fetched, setEditing] = useDraft<Editing | undefined>(
    `edit:${character.id}`,
    undefined,
    { untilClosed: true, busy },
  );
  useEffect(() => {
    void table
      .query<Editable>({ type: "character.edit", character: character.id })
      .then((result) => result.ok && setFetched({ ...result.preview, was: result.preview.sheet }));
  }, [table, character.id]);
  const command = editing && updateFrom(character, editing);
  const preview = usePreview(editing?.sheet === editing?.was ? undefined : command);
  if (!editing || !command) return <p class="muted">Fetching the sheet…</p>;
  return (
    <form
      class="stack"
      onSubmit={async (event) => {
        event.preventDefault();
        if (await send(command)) onDone();
      }}
    >
      <SheetForm
        sheet={editing.sheet}
        character={character.id}
        onChange={(sheet) => setEditing({ ...editing, sheet })}
      />
      <PreviewNotices {...preview.value} />
      <Problem refusal={refusal} />
      <Submit character={character} />
    </form>
  );
}

function Update({ character, onDone }: Props) {
  const { send, busy, refusal } = useSender();
  const [text, setText] = useDraft<string | undefined>(`update:${character.id}`, undefined, {
    untilClosed: true,
    busy,
  });
  const command: Command | undefined = text
    ? { type: "character.update", character: character.id, text }
    : undefined;
  const preview = usePreview(command);
  return (
    <form
      class="stack"
      onSubmit={async (event) => {
        event.preventDefault();
        if (command && (await send(command))) onDone();
      }}
    >
      <p class="muted">
        This changes the build. Whatever has been spent, earned or suffered in play stays as it is.
      </p>
      <SheetText text={text} onChange={setText} />
      <PreviewNotices {...preview.value} />
      <Problem refusal={preview.refusal ?? refusal} />
      <Submit character={character} />
    </form>
  );
}

function Submit({ character }: { character: Character }) {
  const waits = !useTable().isGm && character.approved;
  return <SubmitRow>{waits ? "Send to the GM" : "Save"}</SubmitRow>;
}
