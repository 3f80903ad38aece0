import type { Kind, SheetAbilityIn, SheetIn, SheetReading } from "../generated/protocol";
import { useAbilityKinds } from "../kit/gameViews";
import { Empty } from "../kit/layout";
import { describe } from "./Abilities";
import { KindChoice } from "./SheetForm";

/**
 * The user's corrections, by the index of the remark: the right kind for a guessed ability, or the
 * kind of ability that a note should become.
 */
export type Revisions = Record<number, Kind | undefined>;

export function revised({ sheet, remarks }: SheetReading, revisions: Revisions): SheetIn {
  const abilities: SheetAbilityIn[] = [...sheet.abilities];
  const promoted = new Set<number>();
  remarks.forEach(({ ability, note, text }, index) => {
    const kind = revisions[index];
    const guessed = ability === undefined ? undefined : abilities[ability];
    if (kind && ability !== undefined && guessed) abilities[ability] = { ...guessed, kind };
    if (kind && note !== undefined) {
      abilities.push({ name: text.replace(/[.:]$/, ""), kind });
      promoted.add(note);
    }
  });
  return { ...sheet, abilities, notes: sheet.notes.filter((_, index) => !promoted.has(index)) };
}

interface Props {
  reading?: SheetReading;
  revisions: Revisions;
  onChange(revisions: Revisions): void;
}

/** What a pasted sheet was read as, with each guess and each note open to correction. */
export function Review({ reading, revisions, onChange }: Props) {
  const kindOfNote = useAbilityKinds().includes("condition") ? "condition" : "skill";
  if (!reading) return <Empty>What is read from the sheet will show here, for you to check.</Empty>;
  const sheet = revised(reading, revisions);
  const totals = {
    ...sheet.attributes,
    HP: sheet.history_points || undefined,
    Karma: sheet.karma || undefined,
  };
  const scores = Object.entries(totals).filter(([, value]) => value !== undefined);
  return (
    <section class="stack tight review" aria-label="What was read">
      <h3>{sheet.name}</h3>
      <p>{scores.map((score) => score.join(" ")).join(" · ")}</p>
      <ul class="list">
        {sheet.abilities?.map((ability, index) => (
          <li key={index}>
            <b>{ability.name}</b> {ability.level}{" "}
            <small>{[ability.kind, describe(ability)].filter(Boolean).join(" · ")}</small>
          </li>
        ))}
      </ul>
      {reading.remarks.length > 0 && <h3>To check</h3>}
      <ul class="list">
        {reading.remarks.map(({ line, text, message, ability }, index) => {
          const kind = revisions[index] ?? reading.sheet.abilities[ability ?? -1]?.kind;
          const revise = (next?: Kind) => onChange({ ...revisions, [index]: next });
          return (
            <li key={index} class="row">
              <span class="grow">
                Line {line}: {text}
                <br />
                <small>{revisions[index] ? "As you chose." : message}</small>
              </span>
              {kind ? (
                <KindChoice label={`Kind of line ${line}`} kind={kind} onChange={revise} />
              ) : (
                <button
                  type="button"
                  class="small"
                  aria-label={`Make an ability of ${text}`}
                  onClick={() => revise(kindOfNote)}
                >
                  Make an ability
                </button>
              )}
            </li>
          );
        })}
      </ul>
    </section>
  );
}
