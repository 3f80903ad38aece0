import { useAnswer, useTable } from "../../../connection/hooks";
import type { Grade, InventIn, QueueItem } from "../../../generated/protocol";
import { DialogButton } from "../../../kit/Dialog";
import { Fields } from "../../../kit/fields";
import { Checks, Select } from "../../../kit/inputs";
import { Accepting } from "../../../kit/proposals";
import { useDraft } from "../../../kit/useDraft";
import { choicesOf } from "../../../kit/words";
import { Definition } from "../skills/Definition";

/** In the GM's queue: the criteria, and the grade that they suggest. */
export function GradeInvention({ waiting }: { waiting: QueueItem }) {
  const proposed = waiting.choices?.[0]?.command as InventIn;
  const [command, setCommand] = useDraft(`grading:${waiting.id}`, proposed);
  const [met, setMet] = useDraft<string[]>(`criteria:${waiting.id}`, []);
  const [picked, setPicked] = useDraft<Grade | undefined>(`grade:${waiting.id}`, undefined);
  const table = useTable();
  const { ability, character } = command;
  const checklist = useAnswer({ type: "grade.suggest", ability, met }).value;
  const grade = picked ?? checklist?.suggested ?? ability.grade;
  const graded = { ...command, ability: { ...ability, grade } };
  const grades = choicesOf(table.catalogue, "Identity", "grade");
  const only = ability.condition?.disadvantage ? ["takes_time", "award"] : ["takes_time"];
  return (
    <>
      <details>
        <summary>Criteria for a grade</summary>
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
      <Accepting waiting={waiting} changes={graded}>
        <DialogButton label="Read or change it" class="small" title={waiting.title}>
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
      </Accepting>
    </>
  );
}
