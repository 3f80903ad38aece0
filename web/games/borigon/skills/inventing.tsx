import { useTable } from "../../../connection/hooks";
import type { Character, IdentityIn } from "../../../generated/protocol";
import { CommandButton, CommandDialog } from "../../../kit/commands";
import { type AbilityProps, useFieldsOff, withoutFields } from "../../../kit/gameViews";
import { Definition } from "./Definition";
import { abilityRef, useNamesake } from "./queries";

type Defined = { ability?: IdentityIn };

/** The same inputs, as the children of a form whose command has an `ability`. */
function definitionInputs(character?: string) {
  return (value: Defined, change: (parts: Defined) => void) => (
    <Definition
      value={value.ability}
      character={character}
      onChange={(ability) => change({ ability })}
    />
  );
}

interface InventProps {
  character: Character;
  /** A library entry to start from. */
  from?: IdentityIn;
  onDone?(): void;
}

export function InventButton({ character, from, onDone }: InventProps) {
  const table = useTable();
  const { isGm } = table;
  if (!table.controls(character)) return null;
  return (
    <CommandDialog
      label={from ? "Adapt" : "Invent"}
      name={from && `Adapt ${from.name}`}
      class={from ? "small quiet" : "small"}
      title="Invent an ability"
      type="ability.invent"
      keepsDraft
      fixed={{ character: character.id }}
      initial={{ ability: from }}
      only={isGm ? ["takes_time"] : []}
      submit={isGm ? "Offer it" : "Send to the GM"}
      preview
      onDone={onDone}
    >
      {definitionInputs(character.id)}
    </CommandDialog>
  );
}

export function GiveButton({ character }: InventProps) {
  return (
    <CommandDialog
      label="Give an ability"
      class="small"
      title="Give an ability for nothing"
      type="ability.grant"
      keepsDraft
      fixed={{ character: character.id }}
      only={[]}
      submit="Give it"
      preview
    >
      {definitionInputs(character.id)}
    </CommandDialog>
  );
}

export function Redefine({ ability, character: { approved } }: AbilityProps) {
  const table = useTable();
  const off = useFieldsOff("ability");
  const listed = useNamesake(ability)?.ability;
  if (ability.kind === "attribute") return null;
  const { record, id, character, level, ...identity } = ability;
  // The server keeps what it holds of a game that is off, and refuses to be sent it.
  const to = withoutFields(identity, off);
  // A typed sheet can name a power, but cannot give its spells or its rite.
  const namesake = listed?.kind === to.kind && listed.method && !to.method && listed;
  return (
    <>
      <CommandDialog
        label="Change how it works"
        class="small"
        title={`How ${ability.name} works`}
        type="ability.redefine"
        keepsDraft
        fixed={abilityRef(ability)}
        initial={{ to, was: to }}
        only={[]}
        submit={table.isGm || !approved ? "Change" : "Ask the GM"}
        preview
      >
        {(value, change) => (
          <Definition value={value.to} character={character} onChange={(to) => change({ to })} />
        )}
      </CommandDialog>
      {namesake && (
        <CommandButton
          class="small"
          title={namesake.definition}
          command={{
            type: "ability.redefine",
            ...abilityRef(ability),
            to: {
              ...to,
              style: namesake.style,
              power_type: namesake.power_type,
              method: namesake.method,
            },
          }}
        >
          Use the library's rules for it
        </CommandButton>
      )}
      {table.isGm && (
        <CommandButton class="small" command={{ type: "library.add", ability: to }}>
          Copy to the library
        </CommandButton>
      )}
    </>
  );
}
