/** The dialog in which any entry but an ability is written or changed. */

import type { ComponentType } from "preact";
import { useAnswer, useSender } from "../connection/hooks";
import type { LibraryRow, MaterialIn, MaterialSort } from "../generated/protocol";
import { DialogButton } from "../kit/Dialog";
import { Empty, Problem } from "../kit/layout";
import { useDraft } from "../kit/useDraft";
import { RemoveButton } from "../library/Library";
import { FigureInputs } from "./FigureInputs";
import { EncounterInputs, GearInputs, type InputsProps, PackageInputs } from "./inputs";

interface Form {
  noun: string;
  blank: MaterialIn;
  // biome-ignore lint/suspicious/noExplicitAny: each takes the material of its own sort
  Inputs: ComponentType<InputsProps<any>>;
}

const FORMS: Partial<Record<MaterialSort, Form>> = {
  encounter: { noun: "encounter", blank: { sort: "encounter", name: "" }, Inputs: EncounterInputs },
  creature: { noun: "NPC", blank: { sort: "creature", sheet: { name: "" } }, Inputs: FigureInputs },
  hero: { noun: "ready hero", blank: { sort: "hero", sheet: { name: "" } }, Inputs: FigureInputs },
  gear: { noun: "gear", blank: { sort: "gear", item: { name: "" } }, Inputs: GearInputs },
  package: { noun: "package", blank: { sort: "package", name: "" }, Inputs: PackageInputs },
};

export function EditButton({ sort, row }: { sort: MaterialSort; row?: LibraryRow }) {
  const form = FORMS[sort];
  if (!form) return null;
  const title = row ? `Edit ${row.name}` : `New ${form.noun}`;
  return (
    <DialogButton
      label={row ? "Edit" : title}
      name={title}
      title={title}
      class={row ? "small quiet" : "small"}
      wide
    >
      {(close) => <Editor {...{ form, row, close }} />}
    </DialogButton>
  );
}

function Editor({ form, row, close }: { form: Form; row?: LibraryRow; close(): void }) {
  const stored = useAnswer(row && { type: "library.entry", entry: row.id });
  const name = `prep: ${row?.id ?? form.noun}`;
  const { send, busy, refusal, clear } = useSender();
  const [draft, setDraft, discard] = useDraft<MaterialIn | undefined>(name, undefined, { busy });
  const material = draft ?? (row ? stored.value?.material : form.blank);
  if (!material) return <Empty>{stored.refusal?.message ?? "Loading…"}</Empty>;
  function finish() {
    discard();
    close();
  }
  return (
    <form
      class="stack"
      onSubmit={async (event) => {
        event.preventDefault();
        if (await send({ type: "library.save", material, replaces: row?.id })) finish();
      }}
    >
      <form.Inputs
        value={material}
        onChange={(next) => {
          clear();
          setDraft(next);
        }}
      />
      <Problem refusal={refusal} />
      <div class="row end">
        {row && <RemoveButton row={row} />}
        {draft && (
          <button type="button" class="quiet" onClick={finish}>
            Discard changes
          </button>
        )}
        <button type="submit" class="primary" aria-busy={busy}>
          Save
        </button>
      </div>
    </form>
  );
}
