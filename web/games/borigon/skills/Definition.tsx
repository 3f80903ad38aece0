import { useAnswer, useTable } from "../../../connection/hooks";
import type { Grade, IdentityIn } from "../../../generated/protocol";
import { Fields } from "../../../kit/fields";
import { Select, TextInput } from "../../../kit/inputs";
import { Slot } from "../../../kit/Slot";
import { choicesOf } from "../../../kit/words";

const NATURES = [
  { value: false, label: "Skill or power" },
  { value: true, label: "Condition" },
];

interface DefinitionProps {
  value: IdentityIn | undefined;
  character?: string;
  onChange(ability: IdentityIn): void;
}

/** The inputs for what an ability is. */
export function Definition({ value: ability = { name: "" }, ...props }: DefinitionProps) {
  const { character, onChange } = props;
  const table = useTable();
  const change = (parts: Partial<IdentityIn>) => onChange({ ...ability, ...parts });
  const isCondition = ability.kind === "condition";
  const basis = ability.basis ?? [];
  const kind = useAnswer({
    type: "grade.suggest",
    ability: { name: "?", kind: ability.kind, basis },
  }).value?.kind;
  const fields = (...only: string[]) => (
    <Fields form="Identity" only={only} value={ability} onChange={onChange} />
  );
  return (
    <>
      <div class="fields">
        <TextInput
          label="Name"
          required
          value={ability.name}
          onChange={(name = "") => change({ name })}
        />
        <Select
          label="Kind"
          choices={NATURES}
          value={isCondition}
          onChange={(is) => change({ kind: is ? "condition" : "skill" })}
        />
        <Select
          label={table.isGm ? "Grade" : "Grade you suggest"}
          choices={choicesOf(table.catalogue, "Identity", "grade")}
          value={ability.grade ?? "basic"}
          onChange={(grade) => change({ grade: grade as Grade })}
        />
        <TextInput
          label="What it lets the character do"
          rows={2}
          value={ability.definition}
          onChange={(definition) => change({ definition })}
        />
      </div>
      {!isCondition && fields("basis", ...(basis.length > 1 ? ["either"] : []))}
      <Slot name="abilityTraits" with={{ ability: { ...ability, kind }, character, change }} />
      {fields("destiny")}
    </>
  );
}
