import type { IdentityIn } from "../../generated/protocol";
import { Fields } from "../../kit/fields";
import type { LibraryInputsProps } from "../../kit/gameViews";
import { Select } from "../../kit/inputs";
import { OptionTraits } from "./traits";

const KINDS = [
  { value: "gift", label: "Gift" },
  { value: "skill", label: "Skill" },
] as const;

export function LibraryInputs({ value, onChange }: LibraryInputsProps) {
  const ability: IdentityIn = value ?? { name: "", kind: "gift" };
  const change = (parts: Partial<IdentityIn>) => onChange({ ...ability, ...parts });
  return (
    <>
      <Fields form="Identity" only={["name", "definition"]} value={ability} onChange={onChange} />
      <Select<IdentityIn["kind"]>
        label="Kind"
        choices={[...KINDS]}
        value={ability.kind}
        onChange={(kind) => change({ kind, bought_with_karma: kind === "skill" })}
      />
      <OptionTraits ability={ability} change={change} />
    </>
  );
}
