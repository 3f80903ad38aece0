import { useEffect } from "preact/hooks";
import { useTable } from "../../connection/hooks";
import type { Draft, Table } from "../../connection/table";
import type { Entry } from "../../connection/wire";
import { Privacy } from "../../feed/RollCard";
import { outcomeLabel, toneOf } from "../../feed/words";
import type { Answer, RollRequest, Summary, Task } from "../../generated/protocol";
import { Act } from "../../kit/commands";
import { Check, TextInput } from "../../kit/inputs";
import { Badge } from "../../kit/layout";
import { labelOf, signed } from "../../kit/words";
import { RollDialog } from "../../sheet/RollDialog";
import type { RollProps, SheetProps } from "../feature";

export function taskInWords(table: Table, { band, difficulty }: Task): string {
  if (difficulty !== undefined) return `difficulty ${signed(difficulty)}`;
  return `${labelOf(table.catalogue, "type:roll", "band", band ?? "normal")} task`;
}

export function titleOf({ attempt, suggested }: RollRequest): string {
  return attempt || suggested || "an ability of your choice";
}

export function draftFor({ id, primary, visibility, task }: RollRequest): Draft {
  return { request: id, primary, visibility, band: task?.band };
}

/** One click with the suggested primary, or the roll builder for anything else. */
export function AnswerButtons({ request, offSheet }: { request: RollRequest; offSheet?: boolean }) {
  const table = useTable();
  const character = table.records.find("character", request.character);
  if (request.waits || !character) return <small>The other side rolls first.</small>;
  const primary = table.records.find("ability", request.primary);
  const draft = { ...draftFor(request), primary: primary?.id };
  const main = offSheet ? "small" : "primary";
  const label = primary ? "Adjust" : "Choose an ability";
  return (
    <span class="row">
      {primary && (
        <Act
          class={main}
          command={{ ...draft, type: "roll", character: character.id, primary: primary.id }}
        >
          Roll {primary.name}
        </Act>
      )}
      {offSheet ? (
        <RollDialog {...{ label, character, draft }} class={primary ? "small quiet" : main} />
      ) : (
        <button
          type="button"
          class={primary ? "quiet" : main}
          onClick={() => table.openRoll(character.id, draft)}
        >
          {label}
        </button>
      )}
    </span>
  );
}

export function Requests({ character, canAct }: SheetProps) {
  const table = useTable();
  const open = table.records.all("roll_request", character.id).filter(({ answered }) => !answered);
  if (!canAct) return null;
  return (
    <>
      {open.map((request) => (
        <section key={request.id} class="row asked" aria-label="The GM asks for a roll">
          <p class="grow" role="status">
            The GM asks {request.defends ? "you to resist" : "for a roll"}:{" "}
            <strong>{titleOf(request)}</strong>{" "}
            {request.task && <Badge>{taskInWords(table, request.task)}</Badge>}{" "}
            <Privacy of={request.visibility} />
          </p>
          <AnswerButtons request={request} />
        </section>
      ))}
    </>
  );
}

/** In the builder: which request the roll answers, and the reasons that the book asks for. */
export function Declaration({ character, draft, change }: RollProps) {
  const table = useTable();
  const requests = table.records.all("roll_request", character.id);
  const open = requests.filter(({ answered, waits }) => !answered && !waits);
  const isStale = !!draft.request && !open.some(({ id }) => id === draft.request);
  useEffect(() => {
    if (isStale) change({ request: undefined });
  }, [isStale]);
  return (
    <>
      {open.map((request) => (
        <Check
          key={request.id}
          label={["This answers the GM", request.attempt || request.suggested]
            .filter(Boolean)
            .join(": ")}
          value={draft.request === request.id}
          onChange={(on) => change({ request: on ? request.id : undefined })}
        />
      ))}
      {table.one("procedure_rules").gm_first && !table.isGm && (
        <TextInput
          label="Why these abilities?"
          placeholder="The GM reads this before the die is rolled"
          value={draft.reasons}
          onChange={(reasons) => change({ reasons })}
        />
      )}
    </>
  );
}

export function Verdict({ answer: { outcome, result } }: { answer: Answer }) {
  const { catalogue } = useTable();
  if (!outcome) return <Badge>No result</Badge>;
  return (
    <Badge tone={toneOf(outcome)}>
      {outcomeLabel(catalogue, outcome)} ({signed(result ?? 0)})
    </Badge>
  );
}

export function SummaryCard({ entry }: { entry: Entry }) {
  const summary = entry.summary as Summary | undefined;
  if (!summary) return null;
  return (
    <section class="foreseen stack tight" aria-label={`Summary: ${summary.title}`}>
      <strong>
        {summary.title} <Badge tone="secret">for the GM</Badge>
      </strong>
      {summary.answers.map((answer) => (
        <p key={answer.request} class="row between">
          {answer.name} <Verdict answer={answer} />
        </p>
      ))}
    </section>
  );
}
