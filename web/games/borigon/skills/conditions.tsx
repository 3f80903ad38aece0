import { useTable } from "../../../connection/hooks";
import { Badge } from "../../../kit/Badge";
import { CommandButton, CommandDialog } from "../../../kit/commands";
import { Correctable } from "../../../kit/correctable";
import { Fields } from "../../../kit/fields";
import type { AbilityProps, SheetProps, TraitProps } from "../../../kit/gameViews";
import { labelOf } from "../../../kit/words";
import { abilityRef, recordOf } from "./queries";

export function ConditionTraits({ ability, change }: TraitProps) {
  return ability.kind === "condition" ? (
    <Fields
      form="Condition"
      value={ability.condition ?? {}}
      onChange={(condition) => change({ condition })}
    />
  ) : null;
}

export function ConditionDetails({ ability }: AbilityProps) {
  const table = useTable();
  const { condition, power_condition, level } = ability;
  const wayOut = recordOf(table, "way_out", ability);
  if (!condition && !power_condition) return null;
  const { origin = "mundane", penalty_on = [], onset, disadvantage } = condition ?? {};
  return (
    <div class="row">
      {origin !== "mundane" && <Badge>{origin}</Badge>}
      {power_condition && (
        <Badge tone="accent">
          Works as {labelOf(table.catalogue, "Identity", "power_condition", power_condition)}
        </Badge>
      )}
      {penalty_on.length > 0 && (
        <Badge tone="bad">
          −{level} on {penalty_on.join(", ")} rolls
        </Badge>
      )}
      {onset && <Badge tone="warn">{labelOf(table.catalogue, "Condition", "onset", onset)}</Badge>}
      {wayOut && (
        <p>
          The way out: {wayOut.text} {!wayOut.known && <Badge tone="secret">secret</Badge>}
        </p>
      )}
      {table.isGm && disadvantage && (
        <CommandDialog
          label={wayOut ? "Change the way out" : "Note a way out"}
          class="small"
          title={`The way out of ${ability.name}`}
          type="condition.way_out"
          fixed={abilityRef(ability)}
          initial={{ text: wayOut?.text, known: wayOut?.known }}
          submit="Save"
        />
      )}
    </div>
  );
}

/** Badges for the conditions that a roll has set off. */
export function Episodes({ character, canAct }: SheetProps) {
  const table = useTable();
  return (
    <>
      {table.records.all("episode", character.id).map((episode) => {
        const { id, ability } = episode;
        const name = table.records.find("ability", ability)?.name;
        return (
          <span key={id}>
            <Badge tone="bad">
              {name}: {episode.cannot_act ? "cannot act" : "−"}
              {!episode.cannot_act && (
                <Correctable record={episode} field="penalty" name={`${name}'s penalty`} />
              )}
            </Badge>
            {canAct && (
              <CommandButton
                class="small quiet"
                name={`End ${name}`}
                command={{ type: "condition.end", character: character.id, ability }}
              >
                End
              </CommandButton>
            )}
          </span>
        );
      })}
    </>
  );
}
