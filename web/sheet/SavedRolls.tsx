import { useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Draft } from "../connection/table";
import type { Character, RollIn } from "../generated/protocol";
import { Act, CommandDialog } from "../kit/commands";
import { draggable } from "../kit/dragging";

export function SavedRolls({ character }: { character: Character }) {
  const table = useTable();
  const [isTidying, setTidying] = useState(false);
  const saved = table.records.all("saved_roll", character.id);
  if (!saved.length) return null;
  return (
    <div class="row saved">
      {saved.map(({ id, name, roll }) =>
        isTidying ? (
          <Act
            key={id}
            class="danger"
            name={`Forget ${name}`}
            command={{ type: "roll.forget", saved: id }}
          >
            {name} ✕
          </Act>
        ) : (
          <span key={id} {...draggable(name, roll)}>
            <Act
              name={`Roll ${name}`}
              command={() => ({
                ...roll,
                visibility:
                  roll.visibility === "public" ? table.defaultVisibility() : roll.visibility,
              })}
            >
              <span aria-hidden="true">⬟</span> {name}
            </Act>
          </span>
        ),
      )}
      <button type="button" class="small quiet" onClick={() => setTidying(!isTidying)}>
        {isTidying ? "Done" : "Remove…"}
      </button>
    </div>
  );
}

export function SaveRoll({ character, draft }: { character: Character; draft: Draft }) {
  const name = useTable().records.find("ability", draft.primary)?.name;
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
    />
  );
}
