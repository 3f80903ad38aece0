import { Fields } from "../../kit/fields";
import type { TraitProps } from "../../kit/gameViews";
import { OptionList } from "./OptionList";

export const DEFINITIONS = [
  "time",
  "time_count",
  "duration",
  "duration_count",
  "range",
  "area",
  "nature",
];

/** An ability's time, duration and options, for forms in which one is written by hand. */
export function OptionTraits({ ability, change }: TraitProps) {
  return (
    <details>
      <summary class="muted">Time, duration and options</summary>
      <div class="stack more">
        <Fields form="Design" only={DEFINITIONS} value={ability} onChange={change} />
        <OptionList options={ability.options ?? []} onChange={(options) => change({ options })} />
      </div>
    </details>
  );
}
