import { useTable } from "../connection/hooks";
import { CommandDialog } from "../kit/commands";
import type { SheetProps } from "../kit/gameViews";
import { useGames } from "../kit/gameViews";
import { Empty, Panel } from "../kit/layout";
import { ItemRow } from "./items";
import { Purse } from "./money";
import { Stashes } from "./stash";

/** A character's purse and gear, and the stashes that they can take from. */
export function ItemsPanel(props: SheetProps) {
  return (
    <>
      <Gear {...props} />
      <Stashes {...props} />
    </>
  );
}

function Gear(props: SheetProps) {
  const { character, canAct } = props;
  const table = useTable();
  const others = useGames().flatMap((game) => game.besideItems ?? []);
  const items = table.records.all("item", character.id);
  const isEmpty = !items.length && !others.some((other) => other.count(table, character));
  if (isEmpty && !canAct && !table.one("counters", character.id).money) return null;
  return (
    <Panel title={["Items", ...others.map(({ name }) => name)].join(" and ")}>
      <Purse {...props} />
      {isEmpty ? (
        <Empty>
          None yet. An item adds its plus to a roll.{" "}
          {others.map(({ explanation }) => explanation).join(" ")}
        </Empty>
      ) : (
        <ul class="list">
          {others.map(({ name, Rows }) => (
            <Rows key={name} {...props} />
          ))}
          {items.map((item) => (
            <ItemRow key={item.id} item={item} canChange={canAct} />
          ))}
        </ul>
      )}
      {canAct && (
        <div class="row">
          <CommandDialog
            class="small"
            label="Add an item"
            title={`An item for ${character.name}`}
            type="item.add"
            keepsDraft
            fixed={{ character: character.id }}
            only={[
              "name",
              "plus",
              "grade",
              "carried",
              "damage",
              "armour",
              "quantity",
              "used_with",
              "note",
            ]}
            submit="Add"
            preview
          />
          {others.map(({ name, Buttons }) => (
            <Buttons key={name} {...props} />
          ))}
        </div>
      )}
    </Panel>
  );
}
