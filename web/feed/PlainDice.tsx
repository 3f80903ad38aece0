import { useState } from "preact/hooks";
import { useSender, useTable } from "../connection/hooks";
import type { Commands } from "../generated/protocol";
import { Fields } from "../kit/fields";
import { Problem } from "../kit/layout";

const USUAL = ["d4", "d6", "d8", "d10", "d12", "d20", "d%"];

/** The form for dice with no ability, such as 2d6+1. */
export function PlainDice() {
  const table = useTable();
  const [draft, setDraft] = useState<Partial<Commands["dice.roll"]>>({});
  const { send, busy, refusal, clear } = useSender();
  function roll(formula = "") {
    const visibility = draft.visibility ?? table.defaultVisibility();
    void send({ ...draft, type: "dice.roll", formula, visibility });
  }
  return (
    <form
      class="panel plain-dice"
      aria-label="Plain dice"
      onSubmit={(event) => {
        event.preventDefault();
        roll(draft.formula);
      }}
    >
      <div class="joined">
        {USUAL.map((die) => (
          <button key={die} type="button" class="small" onClick={() => roll(die)}>
            {die}
          </button>
        ))}
      </div>
      <Fields
        form="type:dice.roll"
        refusal={refusal}
        value={draft}
        onChange={(next) => {
          clear();
          setDraft(next);
        }}
      />
      {!refusal?.fields && <Problem refusal={refusal} />}
      <button type="submit" class="primary" aria-busy={busy}>
        Throw
      </button>
    </form>
  );
}
