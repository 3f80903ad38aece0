import { useTable } from "../connection/hooks";
import type { Derived } from "../generated/protocol";
import { Correctable } from "../kit/correctable";
import type { SheetProps } from "../kit/gameViews";
import { Panel } from "../kit/layout";
import { Sum } from "../kit/Sum";
import { useStanding } from "./harm";

const MEANINGS: Record<Derived, string> = {
  speed_factor: "who goes first, and actions a round",
  damage_capacity: "health when unhurt",
  carrying_capacity: "how much can be carried",
};

/** The derived quantities, each of which opens into its sum. */
export function Capacities({ character, canAct }: SheetProps) {
  const vitals = useTable().one("vitals", character.id);
  const standing = useStanding(character);
  if (!standing) return null;
  return (
    <Panel title="Speed and capacities">
      {standing.quantities.map(({ quantity, label, value, lines }) => (
        <details key={quantity}>
          <summary>
            {label} <b>{value ?? "not set"}</b> <small>{MEANINGS[quantity]}</small>
          </summary>
          <div class="stack details">
            <Sum lines={lines} />
            {canAct && (
              <small>
                <Correctable record={vitals} field={quantity} name={label}>
                  Enter a value
                </Correctable>
              </small>
            )}
          </div>
        </details>
      ))}
      {vitals.damage > 0 && (
        <p>
          Damage taken <Correctable record={vitals} field="damage" name="damage" />
        </p>
      )}
    </Panel>
  );
}
