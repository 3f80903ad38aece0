import { useTable } from "../connection/hooks";
import type { Ability, SheetAbilityIn } from "../generated/protocol";
import { CommandButton } from "../kit/commands";
import { Correctable } from "../kit/correctable";
import { type AbilityProps, useFieldsOff } from "../kit/gameViews";
import { Slot } from "../kit/Slot";
import { labelOf } from "../kit/words";

/** The grade and the basis, as a player would say them. */
export function describe({ grade, basis = [], either }: SheetAbilityIn | Ability): string {
  const parts = [grade === "basic" ? "" : grade, basis.join(either ? " or " : " + ")];
  return parts.filter(Boolean).join(" · ");
}

export function AbilityDetails(props: AbilityProps) {
  const table = useTable();
  const { ability, character } = props;
  const { name } = ability;
  const hasGrades = !useFieldsOff("ability").includes("grade");
  const isAttribute = ability.kind === "attribute";
  return (
    <div class="stack details">
      {isAttribute ? (
        <h3>{labelOf(table.catalogue, "record:ability", "basis", name)}</h3>
      ) : (
        (ability.definition || table.controls(character)) && (
          <p class="prose">
            <Correctable record={ability} field="definition" name={`what ${name} does`}>
              {ability.definition || <span class="muted">Write what it does</span>}
            </Correctable>
          </p>
        )
      )}
      {ability.basis.length > 0 && <small>{describe(ability)}</small>}
      <Slot name="abilityDetails" with={props} />
      <div class="row facts">
        <span>
          Level <Correctable record={ability} field="level" name={`${name}'s level`} />
        </span>
        {!isAttribute && hasGrades && (
          <span>
            Grade <Correctable record={ability} field="grade" name={`${name}'s grade`} />
          </span>
        )}
        {!isAttribute && table.controls(character) && (
          <Correctable record={ability} field="name" name={`${name}'s name`}>
            Rename
          </Correctable>
        )}
        <span class="grow" />
        {!isAttribute && table.isGm && (
          <CommandButton
            class="small quiet"
            confirm={`Remove ${name} from ${character.name}?`}
            command={{ type: "ability.remove", character: character.id, ability: ability.id }}
          >
            Remove
          </CommandButton>
        )}
      </div>
    </div>
  );
}
