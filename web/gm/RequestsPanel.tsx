import { useState } from "preact/hooks";
import { useAnswer, useTable } from "../connection/hooks";
import { OutcomeBadge } from "../feed/SummaryCard";
import type { Answer, RollRequest, Summary } from "../generated/protocol";
import { Badge } from "../kit/Badge";
import { CommandButton } from "../kit/commands";
import { Panel } from "../kit/layout";
import { AnswerButtons, taskInWords } from "../sheet/requests";
import { Player } from "./Party";

const OLDER_AT_A_TIME = 10;

export function RequestsPanel() {
  const [answered, setAnswered] = useState<number>();
  const listed = useAnswer({ type: "request.list", answered }).value;
  const { requests = [], older = 0, parts = {} } = listed ?? {};
  if (!requests.length) return null;
  return (
    <Panel title="Requests">
      <ul class="list">
        {requests.map((summary) => (
          <Request key={summary.asked} summary={summary} parts={parts} />
        ))}
        {(older > 0 || answered) && (
          <li class="row">
            {older > 0 && (
              <button
                type="button"
                class="small quiet"
                onClick={() => setAnswered(requests.length + OLDER_AT_A_TIME)}
              >
                Show older ({older})
              </button>
            )}
            <CommandButton
              class="small quiet"
              command={{ type: "request.clear" }}
              onDone={() => setAnswered(undefined)}
            >
              Clear all answered
            </CommandButton>
          </li>
        )}
      </ul>
    </Panel>
  );
}

interface RequestProps {
  summary: Summary;
  parts: Record<string, RollRequest>;
}

function Request({ summary: { asked, title, answers }, parts }: RequestProps) {
  const table = useTable();
  const last = parts[answers.at(-1)?.request ?? ""];
  const task = last?.hidden_task ?? last?.task;
  const pending = answers.filter(({ outcome }) => !outcome).length;
  return (
    <li class="stack tight" aria-label={title}>
      <div class="row">
        <span class="grow">
          <strong>{title}</strong>{" "}
          {task && (
            <Badge tone={last?.hidden_task && "secret"}>
              {taskInWords(table, task)}
              {last?.hidden_task && ", hidden"}
            </Badge>
          )}
        </span>
        <CommandButton class="small quiet" command={{ type: "request.close", asked }}>
          {pending ? "Call it off" : "Clear"}
        </CommandButton>
      </div>
      {answers.map((answer) => (
        <AnswerRow key={answer.request} answer={answer} request={parts[answer.request]} />
      ))}
    </li>
  );
}

function AnswerRow({ answer, request }: { answer: Answer; request?: RollRequest }) {
  const table = useTable();
  const owner = table.records.find("character", request?.character)?.owner;
  if (!request) return null;
  return (
    <div class="row">
      <span class="grow">
        {answer.name} {request.defends && <small>resists </small>}
        {!answer.outcome && (
          <Badge tone="warn">{request.answered ? "dice to read" : "pending"}</Badge>
        )}{" "}
        {!request.answered && owner && <Player seat={owner} />}
      </span>
      {answer.outcome && <OutcomeBadge answer={answer} />}
      {!request.answered && <AnswerButtons request={request} offSheet />}
    </div>
  );
}
