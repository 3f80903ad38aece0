import { useTable } from "../connection/hooks";
import type { Kind } from "../generated/protocol";
import { useAbilityKinds } from "../kit/gameViews";
import { Select } from "../kit/inputs";
import { choicesOf } from "../kit/words";

export function KindChoice(props: { label: string; kind?: Kind; onChange(kind?: Kind): void }) {
  const table = useTable();
  // Attributes have inputs of their own.
  const offered: string[] = useAbilityKinds().filter((kind) => kind !== "attribute");
  const choices = choicesOf(table.catalogue, "record:ability", "kind").filter(
    ({ value }) => value === props.kind || offered.includes(value),
  );
  return (
    <Select
      label={props.label}
      choices={choices}
      value={props.kind}
      onChange={(kind) => props.onChange(kind as Kind)}
    />
  );
}
