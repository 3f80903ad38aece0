import { useTable } from "../../connection/hooks";
import type { Table } from "../../connection/table";
import type { HungEffect } from "../../generated/protocol";
import { Act } from "../../kit/commands";
import { Correctable } from "../../kit/correctable";
import { Meter } from "../../kit/layout";
import { labelOf, signed, span } from "../../kit/words";
import { AddToRoll } from "./items";

export function hungConditions(table: Table, character: string): HungEffect[] {
  return table.records.all("hung_effect", character).filter(({ boosts }) => boosts === "condition");
}

export function EffectRow({ effect, canChange }: { effect: HungEffect; canChange: boolean }) {
  const table = useTable();
  const { id, character, name, boosts, started, due = started, whole } = effect;
  const left = due - table.one("clock").now;
  return (
    <li class="stack tight">
      <div class="plussed">
        <b class="plus">
          <Correctable record={effect} field="plus" name={`${name}'s plus`}>
            {signed(effect.plus)}
          </Correctable>
        </b>
        <div class="grow">
          <strong>{name}</strong>
          <small>
            {labelOf(table.catalogue, "record:hung_effect", "boosts", boosts)} · {span(left)} left
          </small>
        </div>
        {table.isGm && whole !== undefined && (
          <Act class="small" command={{ type: "effect.whole", effect: id }}>
            Grant the whole effect ({signed(whole)})
          </Act>
        )}
        {canChange && boosts === "rolls" && (
          <AddToRoll character={character} field="effects" id={id} name={name} />
        )}
        {canChange && (
          <Act
            class="small quiet"
            name={`End ${name}`}
            confirm={`End ${name} now?`}
            command={{ type: "effect.end", effect: id }}
          >
            End
          </Act>
        )}
      </div>
      <Meter label={`${name}: time left`} value={left} max={due - started} />
    </li>
  );
}
