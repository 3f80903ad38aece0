import { useState } from "preact/hooks";
import { useAnswer, useTable } from "../connection/hooks";
import { OutcomeBadge } from "../feed/SummaryCard";
import type { Answer, Summary } from "../generated/protocol";
import { CommandButton, CommandDialog } from "../kit/commands";
import { Fields } from "../kit/fields";
import { Badge, Empty, Panel } from "../kit/layout";
import { AbilityChoice } from "../sheet/limits";
import { AnswerButtons, taskInWords } from "../sheet/requests";
import { Player } from "./Party";
import type { Targets } from "./targets";

const OLDER_AT_A_TIME = 10;

export function RequestsPanel({ targets }: { targets: Targets }) {
  const hasAny = useTable().records.all("roll_request").length > 0;
  const [answered, setAnswered] = useState<number>();
  const listed = useAnswer(hasAny ? { type: "request.list", answered } : undefined).value;
  const { requests = [], older = 0 } = listed ?? {};
  return (
    <Panel
      title="Requests"
      actions={
        <>
          <Ask targets={targets} />
          <Oppose targets={targets} />
        </>
      }
    >
      {hasAny ? (
        <ul class="list">
          {requests.map((summary) => (
            <Request key={summary.asked} summary={summary} />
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
      ) : (
        <Empty>A request waits on each sheet until it is rolled, even for someone away.</Empty>
      )}
    </Panel>
  );
}

function Ask({ targets }: { targets: Targets }) {
  return (
    <CommandDialog
      label="Ask for a roll"
      class="small"
      title="Ask for a roll"
      type="request.make"
      initial={{ characters: targets.ids }}
      omit={["primary"]}
      submit="Ask"
    >
      {({ characters = [], primary }, change) => (
        <AbilityChoice
          label="Suggested primary"
          blank="Their choice"
          characters={characters}
          value={primary}
          onChange={(name) => change({ primary: name })}
        />
      )}
    </CommandDialog>
  );
}

function Oppose({ targets }: { targets: Targets }) {
  const [actor, defender] = targets.picked;
  return (
    <CommandDialog
      label="Opposed roll"
      class="small"
      title="An opposed roll"
      type="request.oppose"
      initial={{ actor, defender }}
      omit={["actor", "primary", "defender", "defence"]}
      submit="Ask both"
    >
      {(value, change) =>
        SIDES.map(([side, ability, label]) => (
          <div key={side} class="fields">
            <Fields
              form="type:request.oppose"
              only={[side]}
              value={value}
              onChange={(next) => change({ ...next, [ability]: undefined })}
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
    </CommandDialog>
  );
}

const SIDES = [
  ["actor", "primary", "Acts with"],
  ["defender", "defence", "Resists with"],
] as const;

function Request({ summary: { asked, title, answers } }: { summary: Summary }) {
  const table = useTable();
  const last = table.records.find("roll_request", answers.at(-1)?.request);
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
        <AnswerRow key={answer.request} answer={answer} />
      ))}
    </li>
  );
}

function AnswerRow({ answer }: { answer: Answer }) {
  const table = useTable();
  const request = table.records.find("roll_request", answer.request);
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
