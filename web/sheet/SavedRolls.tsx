import { useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Draft, Table } from "../connection/table";
import type { Character, RollIn } from "../generated/protocol";
import { CommandButton, CommandDialog } from "../kit/commands";
import { draggable } from "../kit/dragging";
import type { Values } from "../kit/fields";
import { shownFields } from "../kit/fields";
import { useFieldsOff } from "../kit/gameViews";

export function SavedRolls({ character }: { character: Character }) {
  const table = useTable();
  const [isTidying, setTidying] = useState(false);
  const saved = table.records.all("saved_roll", character.id);
  const off = useFieldsOff("roll");
  if (!saved.length) return null;
  // Without its choices from a game that is now off it would be another roll, so it is not offered.
  const usable = saved.filter(({ roll }) => !setsAny(table, roll, off));
  const shown = isTidying ? saved : usable;
  return (
    <div class="row saved">
      {shown.map(({ id, name, roll }) =>
        isTidying ? (
          <CommandButton
            key={id}
            class="danger"
            name={`Forget ${name}`}
            command={{ type: "roll.forget", saved: id }}
          >
            {name} ✕
          </CommandButton>
        ) : (
          <span key={id} {...draggable(name, roll)}>
            <CommandButton
              name={`Roll ${name}`}
              command={() => ({
                ...roll,
                visibility:
                  roll.visibility === "public" ? table.defaultVisibility() : roll.visibility,
              })}
            >
              <span aria-hidden="true">⬟</span> {name}
            </CommandButton>
          </span>
        ),
      )}
      <button type="button" class="small quiet" onClick={() => setTidying(!isTidying)}>
        {isTidying ? "Done" : "Remove…"}
      </button>
    </div>
  );
}

/** Whether any of these fields has other than its default. A stored roll spells out every field. */
function setsAny(table: Table, roll: Values, names: string[]): boolean {
  return shownFields(table, { form: "type:roll", only: names }).some((field) => {
    const value = roll[field.name ?? ""] ?? field.default;
    return JSON.stringify(value) !== JSON.stringify(field.default);
  });
}

export function SaveRoll({ character, draft }: { character: Character; draft: Draft }) {
  const { records } = useTable();
  const primary = records.find("ability", draft.primary)?.name;
  // A name that is taken would replace that roll, so the suggested one never is.
  const taken = records.all("saved_roll", character.id).map((saved) => saved.name);
  let name = primary;
  for (let number = 2; name && taken.includes(name); number++) name = `${primary} ${number}`;
  const { difficulty, applicability, grade_bonus, ...choices } = draft;
  const roll = { ...choices, type: "roll", character: character.id } as RollIn;
  return (
    <CommandDialog
      label="Save for one click"
      class="small quiet"
      title="Save this roll"
      type="roll.save"
      fixed={{ roll }}
      initial={{ name }}
      submit="Save"
      preview
    />
  );
}
