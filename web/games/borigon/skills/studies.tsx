/** What a character is learning or researching, on the game clock. */

import { useSender, useTable } from "../../../connection/hooks";
import type { Ability, Learning, Pace, Research } from "../../../generated/protocol";
import { Badge, Meter } from "../../../kit/Badge";
import { CommandButton, CommandDialog } from "../../../kit/commands";
import type { AbilityProps, SheetProps } from "../../../kit/gameViews";
import { Select } from "../../../kit/inputs";
import { Panel, Problem } from "../../../kit/layout";
import { choicesOf, span } from "../../../kit/words";
import { abilityRef, recordOf, useGrowth } from "./queries";

export function AbilityBadges({ ability }: AbilityProps) {
  const table = useTable();
  const due = recordOf(table, "learning", ability)?.due;
  return (
    <>
      {ability.condition?.disadvantage && <Badge tone="bad">disadvantage</Badge>}
      {due !== undefined && (
        <Badge tone="warn">learning: {span(due - table.one("clock").now)} left</Badge>
      )}
      {!!recordOf(table, "training", ability)?.open_levels.length && (
        <Badge tone="accent">special on offer</Badge>
      )}
    </>
  );
}

export function Studies(props: SheetProps) {
  const table = useTable();
  const { id } = props.character;
  const studies = [...table.records.all("learning", id), ...table.records.all("research", id)];
  if (!studies.length) return null;
  return (
    <Panel title="Learning and research">
      <ul class="list">
        {studies.map((study) => {
          const ability = table.records.find("ability", study.ability);
          if (!ability) return null;
          return (
            <li key={study.id} class="stack tight">
              {study.record === "learning" ? (
                <BeingLearned {...props} {...{ ability, study }} />
              ) : (
                <BeingResearched {...props} {...{ ability, study }} />
              )}
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}

/** For the Play tab, where a player would otherwise not learn that it is their move. */
export function ResearchToRoll({ character, canAct }: SheetProps) {
  const { records } = useTable();
  const ready = records.all("research", character.id).filter(({ stage }) => stage === "to_roll");
  if (!canAct || !character.approved || !ready.length) return null;
  return (
    <Panel title="Research to roll">
      <ul class="list">
        {ready.map((study) => (
          <li key={study.id} class="row">
            <p class="grow">
              <strong>{records.find("ability", study.ability)?.name}</strong>: {study.special.text}
            </p>
            <RollResearch study={study} />
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function RollResearch({ study: { character, ability } }: { study: Research }) {
  const table = useTable();
  return (
    <button
      type="button"
      class="primary"
      onClick={() => table.openRoll(character, { primary: ability, research: true })}
    >
      Roll the research
    </button>
  );
}

function Progress(props: { what: string; ability: Ability; study: Learning | Research }) {
  const table = useTable();
  const { now } = table.one("clock");
  const { started, due = now } = props.study;
  const label = `${props.what} ${props.ability.name}`;
  return (
    <>
      <div>
        <strong>{label}</strong>:{" "}
        {table.isGm ? (
          <CommandDialog
            label={span(due - now)}
            class="correctable"
            title={label}
            type="study.set_time"
            fixed={{ study: props.study.id }}
            initial={{ seconds: due - now }}
            submit="Change"
          />
        ) : (
          span(due - now)
        )}{" "}
        to go
      </div>
      <Meter label={label} value={now - started} max={due - started} />
    </>
  );
}

function Waive({ study }: { study: Learning | Research }) {
  return (
    <CommandButton class="small" command={{ type: "study.set_time", study: study.id }}>
      {"stage" in study && study.stage !== "under_way" ? "Allow another roll" : "Finish it now"}
    </CommandButton>
  );
}

function BeingLearned({ character, canAct, ability, study }: AbilityProps & { study: Learning }) {
  const table = useTable();
  const prices = useGrowth(character)?.abilities[ability.id];
  const { send, refusal } = useSender();
  const named = abilityRef(ability);
  return (
    <>
      <Progress what="Learning" {...{ ability, study }} />
      {canAct && (
        <div class="row bottom">
          <Select
            label="Pace"
            choices={choicesOf(table.catalogue, "record:learning", "pace")}
            value={study.pace}
            onChange={(pace) => send({ type: "learning.pace", ...named, pace: pace as Pace })}
          />
          {prices?.halved && (
            <CommandButton
              command={{ type: "learning.repurchase", ...named, max_price: prices.pip }}
            >
              Cut to {span(prices.halved)} for {prices.pip} HP
            </CommandButton>
          )}
          <Problem refusal={refusal} />
        </div>
      )}
      {table.isGm && (
        <div class="row">
          <CommandDialog
            label="Lose days"
            class="small"
            title={`Days lost to learning ${ability.name}`}
            type="learning.lose_days"
            fixed={named}
            submit="Mark as lost"
          />
          <Waive study={study} />
        </div>
      )}
    </>
  );
}

function BeingResearched({
  character,
  canAct,
  ability,
  study,
}: AbilityProps & { study: Research }) {
  const table = useTable();
  const { stage, special } = study;
  const named = abilityRef(ability);
  const what = stage === "failed" ? "Waiting to research" : "Researching";
  return (
    <>
      {study.due === undefined ? (
        <strong>
          {what} {ability.name}
        </strong>
      ) : (
        <Progress {...{ what, ability, study }} />
      )}
      <div class="row">
        <p class="grow">
          {special.text} {stage === "rolled" && <Badge>rolled: the GM knows how it went</Badge>}
        </p>
        {canAct && character.approved && stage === "to_roll" && <RollResearch study={study} />}
        {table.isGm && stage !== "to_roll" && <Waive study={study} />}
        {canAct && (
          <CommandButton
            class="small quiet"
            confirm={`Give up researching ${ability.name}?`}
            command={{ type: "research.abandon", ...named }}
          >
            Give up
          </CommandButton>
        )}
      </div>
      {study.later.map(({ special }, index) => (
        <p key={index} class="muted">
          After that: {special.text}
        </p>
      ))}
    </>
  );
}
