/** Specials and research in the tray. */

import { useEffect } from "preact/hooks";
import { useTable } from "../../../connection/hooks";
import type { RollProps } from "../../../kit/gameViews";
import { Check, Select } from "../../../kit/inputs";
import { recordOf } from "./queries";

export function SpecialChoices({ draft, primary, abilities, change }: RollProps) {
  const table = useTable();
  const chosen = draft.specials ?? [];
  const kept = chosen.filter(({ ability, special }) =>
    abilities.some(({ id, specials }) => id === ability && specials.some((s) => s.id === special)),
  );
  // A choice goes when its ability leaves the roll, or when the GM removes the special.
  useEffect(() => {
    if (kept.length < chosen.length) change({ specials: kept });
  });
  const research = primary && recordOf(table, "research", primary);
  return (
    <div class="fields">
      {abilities.map(({ id, name, specials }) => {
        const unfit = id === primary?.id ? "plus_as_helper" : "plus_as_primary";
        const choices = specials.flatMap(({ id: value = "", text, mechanic, as_helper }) =>
          [unfit, "derived", "new_spell", "adds_pips"].includes(mechanic ?? "") ||
          (as_helper && id === primary?.id)
            ? []
            : { value, label: text },
        );
        const others = kept.filter((choice) => choice.ability !== id);
        const current = kept.find((choice) => choice.ability === id)?.special;
        return choices.length || current !== undefined ? (
          <Select
            key={id}
            label={`${name} special`}
            blank="None"
            choices={choices}
            value={current}
            onChange={(special) =>
              change({
                specials: special === undefined ? others : [...others, { ability: id, special }],
              })
            }
          />
        ) : null;
      })}
      {(draft.research || research?.stage === "to_roll") && (
        <Check
          label="This is the research roll"
          hint={research?.special.text}
          value={draft.research}
          onChange={(research) => change({ research })}
        />
      )}
    </div>
  );
}
