import { useState } from "preact/hooks";
import { useAnswer, useTable } from "../../connection/hooks";
import type { Moon, Waiting } from "../../generated/protocol";
import { Act } from "../../kit/commands";
import { NumberInput } from "../../kit/inputs";
import { Panel } from "../../kit/layout";
import { choicesOf } from "../../kit/words";
import { Award } from "./karma";

const STATES = [
  ["Yes", true],
  ["No", false],
  ["Players say", undefined],
] as const;

export function Narrating() {
  const table = useTable();
  const wanted = useAnswer({ type: "surroundings.wanted" }).value;
  const { moon, conditions } = table.one("surroundings");
  const party = table.records.all("character").filter(({ owner }) => owner);
  const award = <Award characters={party.map(({ id }) => id)} label="Award karma" />;
  const picked = (is: boolean) => (is ? "small primary" : "small");
  const named = (name: string, is: boolean) => (is ? `${name}, as now` : name);
  return (
    <Panel title="Karma and conditions" actions={award}>
      {wanted?.follows_the_moon && (
        <div class="row">
          <b class="whole">The moon</b>
          {choicesOf(table.catalogue, "record:surroundings", "moon").map(({ value, label }) => (
            <Act
              key={value}
              class={picked(value === moon)}
              name={named(`${label} moon`, value === moon)}
              command={{ type: "surroundings.moon", moon: value as Moon }}
            >
              {label}
            </Act>
          ))}
        </div>
      )}
      {wanted?.names.map((condition) => {
        const now = Object.hasOwn(conditions, condition) ? conditions[condition] : undefined;
        return (
          <div class="row" key={condition}>
            <b class="grow condition">{condition}</b>
            {STATES.map(([label, holds]) => (
              <Act
                key={label}
                class={picked(holds === now)}
                name={named(`${condition}: ${label}`, holds === now)}
                command={{ type: "surroundings.set", condition, holds }}
              >
                {label}
              </Act>
            ))}
          </div>
        );
      })}
    </Panel>
  );
}

/** In the GM's queue: the outcome and the fumble dice, as the GM's own book reads them. */
export function ReadPool({ waiting }: { waiting: Waiting }) {
  const [fumbles, setFumbles] = useState<number>();
  const changes = { fumbles: fumbles ?? 0 };
  return (
    <div class="row reading">
      <NumberInput
        label="Fumble dice"
        low={0}
        placeholder="0"
        value={fumbles}
        onChange={setFumbles}
      />
      {waiting.choices?.map(({ label }, choice) => (
        <Act key={label} command={{ type: "queue.accept", item: waiting.id, choice, changes }}>
          {label}
        </Act>
      ))}
    </div>
  );
}
