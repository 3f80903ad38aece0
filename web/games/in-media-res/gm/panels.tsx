import { useAnswer, useTable } from "../../../connection/hooks";
import type { Moon } from "../../../generated/protocol";
import { QuickAwards } from "../../../gm/QuickAwards";
import { CommandButton } from "../../../kit/commands";
import type { AwardProps } from "../../../kit/gameViews";
import { Panel } from "../../../kit/layout";
import { choicesOf } from "../../../kit/words";
import { OngoingList } from "../gifts";
import { AwardKarmaButton } from "../karma";

const STATES = [
  ["Yes", true],
  ["No", false],
  ["Players say", undefined],
] as const;

export function KarmaAwards({ characters, ...props }: AwardProps) {
  return (
    <QuickAwards
      what="Karma"
      amounts={[1, 2, 5, 10]}
      command={(karma) => ({ type: "karma.award", characters, karma })}
      {...props}
    >
      <AwardKarmaButton characters={characters} label="Other…" onDone={props.close} />
    </QuickAwards>
  );
}

export function Triggers() {
  const rows = useAnswer({ type: "gift.triggers" }).value?.rows ?? [];
  return rows.length ? (
    <Panel title="Yours to set off">
      <OngoingList rows={rows} canAct />
    </Panel>
  ) : null;
}

export function InEffect() {
  const rows = useAnswer({ type: "gift.in_effect" }).value?.rows ?? [];
  return rows.length ? (
    <Panel title="Gifts in effect">
      <OngoingList rows={rows} canAct />
    </Panel>
  ) : null;
}

export function Conditions() {
  const table = useTable();
  const wanted = useAnswer({ type: "surroundings.wanted" }).value;
  const { moon, conditions: known } = table.one("surroundings");
  const conditions = { ...known, ...table.one("secret_conditions").conditions };
  if (!(wanted?.follows_the_moon || wanted?.names.length)) return null;
  const picked = (is: boolean) => (is ? "small primary" : "small");
  const named = (name: string, is: boolean) => (is ? `${name}, as now` : name);
  return (
    <Panel title="Conditions that gifts need">
      {wanted.follows_the_moon && (
        <div class="row">
          <b class="whole">The moon</b>
          {choicesOf(table.catalogue, "record:surroundings", "moon").map(({ value, label }) => (
            <CommandButton
              key={value}
              class={picked(value === moon)}
              name={named(`${label} moon`, value === moon)}
              command={{ type: "surroundings.moon", moon: value as Moon }}
            >
              {label}
            </CommandButton>
          ))}
        </div>
      )}
      {wanted.names.map((condition) => {
        const now = Object.hasOwn(conditions, condition) ? conditions[condition] : undefined;
        return (
          <div class="row" key={condition}>
            <b class="grow condition">{condition}</b>
            <div class="row">
              {STATES.map(([label, holds]) => (
                <CommandButton
                  key={label}
                  class={picked(holds === now)}
                  name={named(`${condition}: ${label}`, holds === now)}
                  command={{ type: "surroundings.set", condition, holds }}
                >
                  {label}
                </CommandButton>
              ))}
            </div>
          </div>
        );
      })}
    </Panel>
  );
}
