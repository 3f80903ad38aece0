import { useTable } from "../connection/hooks";
import { CommandForm } from "../kit/commands";
import { byName, Select } from "../kit/inputs";
import { AbilityChoice } from "../sheet/limits";
import { CharacterChecks, knownCharacters, type Targets } from "./targets";

interface Props {
  targets: Targets;
  close(): void;
}

const SIDES = [
  ["actor", "Actor", "primary", "Acts with"],
  ["defender", "Defender", "defence", "Resists with"],
] as const;

export function AskForm({ targets, close }: Props) {
  return (
    <CommandForm
      type="request.make"
      initial={{ characters: targets.ids }}
      omit={["characters", "primary"]}
      submit="Ask"
      onDone={close}
    >
      {({ characters = [], primary }, change) => (
        <>
          <CharacterChecks value={characters} onChange={(ids) => change({ characters: ids })} />
          <AbilityChoice
            label="Suggested primary"
            blank="Their choice"
            characters={characters}
            value={primary}
            onChange={(name) => change({ primary: name })}
          />
        </>
      )}
    </CommandForm>
  );
}

export function OpposeForm({ targets, close }: Props) {
  const [actor, defender] = targets.picked;
  const choices = byName(knownCharacters(useTable()));
  return (
    <CommandForm
      type="request.oppose"
      initial={{ actor, defender }}
      omit={["actor", "primary", "defender", "defence"]}
      submit="Ask both"
      onDone={close}
    >
      {(value, change) =>
        SIDES.map(([side, who, ability, label]) => (
          <div key={side} class="fields">
            <Select
              label={who}
              required
              choices={choices}
              value={value[side]}
              onChange={(id) => change({ [side]: id, [ability]: undefined })}
            />
            <AbilityChoice
              label={label}
              blank="Their choice"
              characters={[value[side] ?? ""]}
              value={value[ability]}
              onChange={(name) => change({ [ability]: name })}
            />
          </div>
        ))
      }
    </CommandForm>
  );
}
