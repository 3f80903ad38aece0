import { useTable } from "../connection/hooks";
import type { Entry } from "../connection/wire";
import type { Answer } from "../generated/protocol";
import { Badge } from "../kit/Badge";
import { signed } from "../kit/words";
import { outcomeLabel, outcomeTone } from "./words";

export function OutcomeBadge({ answer: { outcome, result } }: { answer: Answer }) {
  const { catalogue } = useTable();
  if (!outcome) return <Badge>No result</Badge>;
  return (
    <Badge tone={outcomeTone(outcome)}>
      {outcomeLabel(catalogue, outcome)}
      {result !== undefined && ` (${result ? signed(result) : 0})`}
    </Badge>
  );
}

/** The roll may have been amended or undone since it was summed up. */
function OutcomeNow({ answer }: { answer: Answer }) {
  const card = useTable().cards.redrawnAt(answer.seq ?? 0);
  if (card?.undone_by) return <Badge>Undone</Badge>;
  if (!card?.action) return <OutcomeBadge answer={answer} />;
  const { outcome, result, tone } = card.action;
  return (
    <Badge tone={tone === "good" || tone === "bad" ? tone : "warn"}>
      {outcome} {result !== undefined && `(${result ? signed(result) : 0})`}
    </Badge>
  );
}

export function SummaryCard({ entry }: { entry: Entry }) {
  const summary = entry.summary;
  if (!summary) return null;
  return (
    <section class="foreseen stack tight" aria-label={`Summary: ${summary.title}`}>
      <strong>
        {summary.title} <Badge tone="secret">for the GM</Badge>
      </strong>
      {summary.answers.map((answer) => (
        <p key={answer.request} class="row between">
          {answer.name} <OutcomeNow answer={answer} />
        </p>
      ))}
    </section>
  );
}
