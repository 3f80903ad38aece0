import { useTable } from "../connection/hooks";
import type { Band } from "../generated/protocol";
import { CommandButton, CommandForm } from "../kit/commands";
import { choicesOf } from "../kit/words";

/** Amends the roll of an entry or, given a `target`, that target's defence against it. */
export function Amend({ seq, target, onDone }: { seq: number; target?: string; onDone(): void }) {
  const bands = choicesOf(useTable().catalogue, "type:roll.amend", "band");
  return (
    <div class="stack">
      <p>The die stands, and the sum is worked again. How hard was the task?</p>
      <div class="row">
        {bands.map(({ value, label }) => (
          <CommandButton
            key={value}
            command={{ type: "roll.amend", seq, target, band: value as Band }}
            onDone={onDone}
          >
            {label}
          </CommandButton>
        ))}
      </div>
      <p>Or give your own numbers.</p>
      <CommandForm
        type="roll.amend"
        fixed={{ seq, target }}
        omit={["band"]}
        submit="Amend"
        onDone={onDone}
      />
    </div>
  );
}
