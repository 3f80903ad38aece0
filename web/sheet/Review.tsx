import { useTable } from "../connection/hooks";
import type { Kind, Remark, SheetAbilityIn, SheetIn, SheetReading } from "../generated/protocol";
import { useAbilityKinds } from "../kit/gameViews";
import { Empty } from "../kit/layout";
import { labelOf } from "../kit/words";
import { describe } from "./AbilityDetails";
import { KindChoice } from "./KindChoice";

/**
 * The user's corrections, by the index of the remark: the right kind for a guessed ability, "note"
 * for one that is none, or the kind of ability that a note should become.
 */
export type Revisions = Record<number, Kind | "note" | undefined>;

export function revised({ sheet, remarks }: SheetReading, revisions: Revisions): SheetIn {
  const abilities: (SheetAbilityIn | undefined)[] = [...sheet.abilities];
  const notes: (string | undefined)[] = [...sheet.notes];
  remarks.forEach(({ ability, note, text, candidate }, index) => {
    const kind = revisions[index];
    const guessed = sheet.abilities[ability ?? -1];
    if (kind && guessed && ability !== undefined) {
      abilities[ability] = kind === "note" ? undefined : { ...guessed, kind };
      if (kind === "note") notes.push([text, guessed.definition].filter(Boolean).join(": "));
    } else if (kind && kind !== "note" && candidate && note !== undefined) {
      abilities.push({ ...candidate, kind });
      notes[note] = undefined;
    }
  });
  return {
    ...sheet,
    defence: abilities.find((each) => each?.name === sheet.defence)?.name,
    abilities: abilities.filter((each) => each !== undefined),
    notes: notes.filter((each) => each !== undefined),
  };
}

interface Props {
  reading?: SheetReading;
  revisions: Revisions;
  onChange(revisions: Revisions): void;
}

/** What a pasted sheet was read as, with each guess and each note open to correction. */
export function Review({ reading, revisions, onChange }: Props) {
  if (!reading) return <Empty>What is read from the sheet will show here, for you to check.</Empty>;
  const sheet = revised(reading, revisions);
  return (
    <section class="stack tight review" aria-label="What was read">
      <h3>{sheet.name}</h3>
      <Build sheet={sheet} />
      {reading.remarks.length > 0 && <h3>To check</h3>}
      <ul class="list">
        {reading.remarks.map((remark, index) => (
          <li key={index} class="row">
            <span class="grow">
              Line {remark.line}: {remark.text}
              <br />
              <small>{revisions[index] ? "As you chose." : remark.message}</small>
            </span>
            <Correction
              remark={remark}
              read={revisions[index] ?? reading.sheet.abilities[remark.ability ?? -1]?.kind}
              onChange={(next) => onChange({ ...revisions, [index]: next })}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

/** The scores and abilities that were read. */
export function Build({ sheet }: { sheet: SheetIn }) {
  const { catalogue } = useTable();
  const derived = Object.entries(sheet.derived ?? {});
  const scores = [
    ...Object.entries(sheet.attributes ?? {}),
    ...derived.map(([name, value]) => [labelOf(catalogue, "Sheet", "derived", name), value]),
    ["History Points", sheet.history_points || undefined],
    ["Karma", sheet.karma || undefined],
  ].filter(([, value]) => value !== undefined);
  return (
    <>
      {scores.length > 0 && <p>{scores.map((score) => score.join("\u00a0")).join(" · ")}</p>}
      <ul class="list">
        {sheet.abilities?.map((ability, index) => (
          <li key={index}>
            <b>{ability.name}</b> {ability.level}{" "}
            <small>
              {[ability.kind, describe(ability), ability.definition].filter(Boolean).join(" · ")}
            </small>
          </li>
        ))}
      </ul>
      {sheet.defence && (
        <p>
          Defends with <b>{sheet.defence}</b>. <small>That can be changed on the sheet.</small>
        </p>
      )}
    </>
  );
}

interface CorrectionProps {
  remark: Remark;
  read: Revisions[number];
  onChange(next: Revisions[number]): void;
}

function Correction({
  remark: { line, text, ability, candidate },
  read,
  onChange,
}: CorrectionProps) {
  const hasConditions = useAbilityKinds().includes("condition");
  const isGuessed = ability !== undefined;
  if (read && read !== "note") {
    return (
      <span class="row">
        <KindChoice label={`Kind of line ${line}`} kind={read} onChange={onChange} />
        <button
          type="button"
          class="small quiet"
          aria-label={`Make a note of ${text}`}
          onClick={() => onChange(isGuessed ? "note" : undefined)}
        >
          Make a note
        </button>
      </span>
    );
  }
  if (!isGuessed && !candidate) return null;
  const kind = hasConditions && candidate?.level === undefined ? "condition" : "skill";
  return (
    <button
      type="button"
      class="small"
      aria-label={`Make an ability of ${text}`}
      onClick={() => onChange(isGuessed ? undefined : kind)}
    >
      Make an ability
    </button>
  );
}
