import { useAnswer, useTable } from "../connection/hooks";
import type { LimitsIn } from "../generated/protocol";
import { useAbilitiesOf, useAbilityKinds } from "../kit/gameViews";
import { type InputProps, Select } from "../kit/inputs";
import { choicesOf } from "../kit/words";

/** Picks an ability by name and not by id, so that one choice applies to several characters. */
export function AbilityChoice(
  props: InputProps<string> & { characters: string[]; blank?: string },
) {
  const characters = props.characters.filter(Boolean);
  const own = characters.flatMap(useAbilitiesOf()).map(({ name }) => name);
  const borrowed = useAnswer({ type: "ability.borrowed", characters }).value?.names ?? [];
  const names = new Set([...own, ...borrowed].sort((a, b) => a.localeCompare(b)));
  const choices = [...names].map((name) => ({ value: name, label: name }));
  return <Select blank="Any" {...props} choices={choices} />;
}

interface Props {
  characters: string[];
  value: LimitsIn;
  onChange(limits: LimitsIn): void;
}

/** Which rolls a modifier is for. */
export function LimitFields({ characters, value, onChange }: Props) {
  const { catalogue } = useTable();
  const kinds: string[] = useAbilityKinds();
  const limit = (name: "attribute" | "kind", label: string) => (
    <Select
      label={label}
      blank="Any"
      choices={choicesOf(catalogue, "type:modifier.push", name).filter(
        (choice) => name !== "kind" || kinds.includes(choice.value) || choice.value === value.kind,
      )}
      value={value[name]}
      onChange={(picked) => onChange({ ...value, [name]: picked })}
    />
  );
  return (
    <div class="fields">
      <AbilityChoice
        label="Only for this ability"
        characters={characters}
        value={value.ability}
        onChange={(ability) => onChange({ ...value, ability })}
      />
      {(kinds.includes("attribute") || value.attribute) && limit("attribute", "Only for attribute")}
      {limit("kind", "Only for this kind")}
    </div>
  );
}
