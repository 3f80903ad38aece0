import { useTable } from "../../connection/hooks";
import { CommandDialog } from "../../kit/commands";
import { Empty, Panel } from "../../kit/layout";
import type { SheetProps } from "../feature";
import { EffectRow } from "./effects";
import { ItemRow } from "./items";
import { StartPurpose } from "./purposes";

export function PlussesPanel({ character: { id, name }, canAct }: SheetProps) {
  const table = useTable();
  const effects = table.records.all("hung_effect", id);
  const items = table.records.all("item", id);
  const isEmpty = !effects.length && !items.length;
  const canChange = canAct && table.plays("borigon");
  if (isEmpty && !canChange) return null;
  return (
    <Panel title="Items and hung effects">
      {isEmpty ? (
        <Empty>None yet. Both add a plus to rolls: a hung effect is a result that lasts.</Empty>
      ) : (
        <ul class="list">
          {effects.map((effect) => (
            <EffectRow key={effect.id} effect={effect} canChange={canChange} />
          ))}
          {items.map((item) => (
            <ItemRow key={item.id} item={item} canChange={canChange} />
          ))}
        </ul>
      )}
      {canChange && (
        <div class="row">
          <CommandDialog
            class="small"
            label="Add an item"
            title={`An item for ${name}`}
            type="item.add"
            fixed={{ character: id }}
            only={["name", "plus", "grade", "carried", "note"]}
            submit="Add"
            preview
          />
          <StartPurpose character={id} purpose="craft" />
          <StartPurpose character={id} purpose="hang" />
        </div>
      )}
    </Panel>
  );
}
