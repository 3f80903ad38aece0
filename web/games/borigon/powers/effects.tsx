import { useTable } from "../../../connection/hooks";
import type { Table } from "../../../connection/table";
import type { Character, HungEffect } from "../../../generated/protocol";
import { Meter } from "../../../kit/Badge";
import { CommandButton } from "../../../kit/commands";
import { Correctable } from "../../../kit/correctable";
import type { BesideItems, RollProps, RollSource, SheetProps } from "../../../kit/gameViews";
import { labelOf, signed, span } from "../../../kit/words";
import { AddToRoll, PlusChecks } from "../../../sheet/plusses";
import { PurposeButtons } from "./purposes";

export const hungEffects: BesideItems = {
  name: "hung effects",
  explanation: "So does a hung effect, which is a result that lasts.",
  count: (table, { id }) => table.records.all("hung_effect", id).length,
  Rows: EffectRows,
  Buttons: PurposeButtons,
};

/** An effect that gives a condition can be rolled, with its plus as the level. */
export function hungConditions(table: Table, character: Character): RollSource[] {
  return table.records
    .all("hung_effect", character.id)
    .filter(({ boosts, will_last }) => boosts === "condition" && !will_last)
    .map(({ id, name, plus }) => ({ id, name, level: plus }));
}

export function EffectChoices(props: RollProps) {
  const effects = useTable().records.all("hung_effect", props.character.id);
  const offered = effects.filter(({ boosts, will_last }) => boosts === "rolls" && !will_last);
  return <PlusChecks {...props} field="effects" label="Hung effects" offered={offered} />;
}

function EffectRows({ character, canAct }: SheetProps) {
  const effects = useTable().records.all("hung_effect", character.id);
  return (
    <>
      {effects.map((effect) => (
        <EffectRow key={effect.id} effect={effect} canChange={canAct} />
      ))}
    </>
  );
}

function EffectRow({ effect, canChange }: { effect: HungEffect; canChange: boolean }) {
  const table = useTable();
  const { id, character, name, boosts, started, due = started, whole, will_last } = effect;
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
            {labelOf(table.catalogue, "record:hung_effect", "boosts", boosts)} ·{" "}
            {will_last ? `starts in ${span(left)}, for ${span(will_last)}` : `${span(left)} left`}
          </small>
        </div>
        {table.isGm && whole !== undefined && (
          <CommandButton class="small" command={{ type: "effect.whole", effect: id }}>
            Grant the whole effect ({signed(whole)})
          </CommandButton>
        )}
        {canChange && boosts === "rolls" && !will_last && (
          <AddToRoll character={character} field="effects" id={id} name={name} />
        )}
        {canChange && (
          <CommandButton
            class="small quiet"
            name={`End ${name}`}
            confirm={`End ${name} now?`}
            command={{ type: "effect.end", effect: id }}
          >
            End
          </CommandButton>
        )}
      </div>
      {!will_last && <Meter label={`${name}: time left`} value={left} max={due - started} />}
    </li>
  );
}
