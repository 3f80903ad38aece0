import { useState } from "preact/hooks";
import { useAnswer, usePreview, useTable } from "../../connection/hooks";
import type { Character, Grade, IdentityIn, InventIn, Waiting } from "../../generated/protocol";
import { Act, CommandDialog, Foreseen } from "../../kit/commands";
import { Fields } from "../../kit/fields";
import { Checks, Select, TextInput } from "../../kit/inputs";
import { DialogButton, Problem } from "../../kit/layout";
import { choicesOf } from "../../kit/words";
import type { AbilityProps } from "../feature";
import { Slot } from "../Slot";
import { libraryOf, naming, usesPoints } from "./reading";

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
function Definition({ value: ability = { name: "" }, ...props }: DefinitionProps) {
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

type Defined = { ability?: IdentityIn };

/** The same inputs, as the children of a form whose command has an `ability`. */
export function defining(character?: string) {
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
      fixed={{ character: character.id }}
      initial={{ ability: from }}
      only={isGm ? ["takes_time"] : []}
      submit={isGm ? "Offer it" : "Send to the GM"}
      preview
      onDone={onDone}
    >
      {defining(character.id)}
    </CommandDialog>
  );
}

export function GiveButton({ character }: InventProps) {
  return (
    <CommandDialog
      label="Give"
      class="small"
      title="Give an ability for nothing"
      type="ability.grant"
      fixed={{ character: character.id }}
      only={[]}
      submit="Give it"
      preview
    >
      {defining(character.id)}
    </CommandDialog>
  );
}

export function Redefine({ ability, canAct }: AbilityProps) {
  const table = useTable();
  if (!canAct || ability.kind === "attribute" || !usesPoints(ability)) return null;
  const { record, id, character, level, ...to } = ability;
  // A typed sheet can name a condition, but cannot say how it works.
  const namesake = libraryOf(table).find(
    ({ ability: { name, condition } }) =>
      name === to.name && condition?.disadvantage && !to.condition,
  )?.ability;
  return (
    <div class="row">
      <CommandDialog
        label="Redefine"
        class="small quiet"
        title={`Redefine ${ability.name}`}
        type="ability.redefine"
        fixed={naming(ability)}
        initial={{ to }}
        only={[]}
        submit={table.isGm ? "Change" : "Ask the GM"}
        preview
      >
        {(value, change) => (
          <Definition value={value.to} character={character} onChange={(to) => change({ to })} />
        )}
      </CommandDialog>
      {namesake && (
        <Act
          class="small"
          title={namesake.definition}
          command={{
            type: "ability.redefine",
            ...naming(ability),
            to: { ...to, kind: "condition", condition: namesake.condition },
          }}
        >
          Use the library's rules for it
        </Act>
      )}
      {table.isGm && (
        <Act class="small quiet" command={{ type: "library.add", ability: to }}>
          Copy to the library
        </Act>
      )}
    </div>
  );
}

/** In the GM's queue: the criteria, and the grade that they suggest. */
export function GradeInvention({ waiting }: { waiting: Waiting }) {
  const [command, setCommand] = useState(waiting.choices?.[0]?.command as InventIn);
  const [met, setMet] = useState<string[]>([]);
  const [picked, setPicked] = useState<Grade>();
  const table = useTable();
  const { ability, character } = command;
  const checklist = useAnswer({ type: "grade.suggest", ability, met }).value;
  const grade = picked ?? checklist?.suggested ?? ability.grade;
  const graded = { ...command, ability: { ...ability, grade } };
  const preview = usePreview(graded);
  const grades = choicesOf(table.catalogue, "Identity", "grade");
  const only = ability.condition?.disadvantage ? ["takes_time", "award"] : ["takes_time"];
  return (
    <>
      <details>
        <summary>Criteria</summary>
        <div class="hp-criteria">
          {grades.map(({ value, label }) => {
            const criteria = checklist?.criteria.filter((each) => each.grade === value) ?? [];
            const isElsewhere = (text: string) => !criteria.some((each) => each.text === text);
            return (
              <Checks
                key={value}
                label={label}
                choices={criteria.map(({ text }) => ({ value: text, label: text }))}
                value={[...met, ...criteria.flatMap(({ given, text }) => (given ? text : []))]}
                onChange={(ticked) => {
                  setMet([...met.filter(isElsewhere), ...ticked]);
                  setPicked(undefined);
                }}
              />
            );
          })}
        </div>
      </details>
      <div class="fields">
        <Select
          label="Grade"
          hint={checklist?.suggested && `The criteria suggest ${checklist.suggested}.`}
          choices={grades}
          value={grade}
          onChange={(next) => setPicked(next as Grade)}
        />
      </div>
      <Fields form="type:ability.invent" only={only} value={command} onChange={setCommand} />
      <Foreseen notices={preview.value?.notices} />
      <Problem refusal={preview.refusal} />
      <div class="row">
        <Act class="primary" command={{ type: "queue.accept", item: waiting.id, changes: graded }}>
          Accept
        </Act>
        <DialogButton label="Read or change it" title={waiting.title}>
          {(close) => (
            <div class="stack">
              <Definition
                value={graded.ability}
                character={character}
                onChange={(next) => {
                  if (next.grade !== grade) setPicked(next.grade);
                  setCommand({ ...command, ability: next });
                }}
              />
              <div class="row end">
                <button type="button" class="primary" onClick={close}>
                  Done
                </button>
              </div>
            </div>
          )}
        </DialogButton>
      </div>
    </>
  );
}
