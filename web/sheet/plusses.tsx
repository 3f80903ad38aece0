/** Choosing what adds its plus to a roll. */
import { useEffect } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Draft } from "../connection/table";
import type { RollProps } from "../kit/gameViews";
import { Checks } from "../kit/inputs";
import { signed } from "../kit/words";

interface PlusChecksProps extends RollProps {
  field: "items" | "effects";
  label: string;
  offered: { id: string; name: string; plus: number }[];
}

export function PlusChecks({ draft, change, field, label, offered }: PlusChecksProps) {
  const choose = (ids: string[]) => change({ [field]: ids } as Draft);
  const chosen = draft[field] ?? [];
  const stillThere = chosen.filter((id) => offered.some((each) => each.id === id));
  // An item or effect that has ended, or been stowed or given away, is taken out of the draft too.
  useEffect(() => {
    if (stillThere.length < chosen.length) choose(stillThere);
  });
  if (!offered.length) return null;
  return (
    <Checks
      label={label}
      choices={offered.map(({ id, name, plus }) => ({
        value: id,
        label: `${name} ${signed(plus)}`,
      }))}
      value={chosen}
      onChange={choose}
    />
  );
}

interface AddToRollProps {
  character: string;
  field: "items" | "effects";
  id: string;
  name: string;
}

export function AddToRoll({ character, field, id, name }: AddToRollProps) {
  const table = useTable();
  function add() {
    const draft = table.draft(character);
    table.openRoll(character, { ...draft, [field]: [...new Set([...(draft[field] ?? []), id])] });
  }
  return (
    <button type="button" class="small" aria-label={`Add to roll: ${name}`} onClick={add}>
      Add to roll
    </button>
  );
}
