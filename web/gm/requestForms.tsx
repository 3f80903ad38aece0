import { useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Entry } from "../connection/wire";
import { CommandForm } from "../kit/commands";
import { byName, Select } from "../kit/inputs";
import { leavesNoTrace, SentInSecret } from "../kit/SentInSecret";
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

/** The form closes once it is sent, unless nothing else on the screen would show that it was. */
function useConfirmation(close: () => void) {
  const table = useTable();
  const [secret, setSecret] = useState<Entry>();
  return {
    confirmation: secret && <SentInSecret entry={secret} />,
    onDone: (entry: Entry) => (leavesNoTrace(table, entry) ? setSecret(entry) : close()),
  };
}

export function AskForm({ targets, close }: Props) {
  const { confirmation, onDone } = useConfirmation(close);
  if (confirmation) return confirmation;
  return (
    <CommandForm
      type="request.make"
      initial={{ characters: targets.ids }}
      omit={["characters", "primary"]}
      submit="Ask"
      onDone={onDone}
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
  const { confirmation, onDone } = useConfirmation(close);
  if (confirmation) return confirmation;
  return (
    <CommandForm
      type="request.oppose"
      initial={{ actor, defender }}
      omit={["actor", "primary", "defender", "defence"]}
      submit="Ask both"
      onDone={onDone}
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
