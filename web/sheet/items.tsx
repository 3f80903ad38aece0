import { useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import type { Carried, Item } from "../generated/protocol";
import { CommandButton, CommandDialog } from "../kit/commands";
import { Correctable } from "../kit/correctable";
import type { RollProps } from "../kit/gameViews";
import { useGames } from "../kit/gameViews";
import { Select } from "../kit/inputs";
import { Slot } from "../kit/Slot";
import { choicesOf, signed, span } from "../kit/words";
import { withPrimary } from "./drafts";
import { AddToRoll, PlusChecks } from "./plusses";
import "./items.css";

export function itemsAtHand(table: Table, character: string): Item[] {
  return table.records.all("item", character).filter(({ carried }) => carried !== "stowed");
}

export function ItemRow({ item, canChange }: { item: Item; canChange: boolean }) {
  const table = useTable();
  const [isOpen, setOpen] = useState(false);
  const { id, character, name, carried, due } = item;
  const facts = [
    carried,
    item.grade !== "basic" && item.grade,
    due !== undefined && `crumbles in ${span(due - table.one("clock").now)}`,
    item.damage > 0 && `${signed(item.damage)} damage`,
    item.armour > 0 && `armour ${item.armour}`,
    item.quantity !== undefined && `${item.quantity} left`,
    item.note,
  ];
  return (
    <li>
      <div class="plussed">
        <b class={carried === "stowed" ? "plus muted" : "plus"}>
          <Correctable record={item} field="plus" name={`${name}'s plus`}>
            {signed(item.plus)}
          </Correctable>
        </b>
        <div class="grow">
          {canChange ? (
            <span class="ability">
              <button
                type="button"
                class="name"
                aria-expanded={isOpen}
                onClick={() => setOpen(!isOpen)}
              >
                {name}
              </button>
            </span>
          ) : (
            <strong>{name}</strong>
          )}
          <small>{facts.filter(Boolean).join(" · ")}</small>
        </div>
        {canChange && carried !== "stowed" && item.plus > 0 && !item.used_with && (
          <AddToRoll character={character} field="items" id={id} name={name} />
        )}
      </div>
      {isOpen && canChange && <ItemDetails item={item} />}
    </li>
  );
}

function ItemDetails({ item }: { item: Item }) {
  const games = useGames();
  const table = useTable();
  const { id, character, name } = item;
  const it = { character, item: id };
  const takers = table.records
    .all("character")
    .filter((each) => each.approved && each.id !== character);
  return (
    <div class="stack details">
      <div class="row">
        {choicesOf(table.catalogue, "type:item.carry", "carried").map(({ value, label }) => (
          <CommandButton
            key={value}
            class={value === item.carried ? "small primary" : "small"}
            command={{ type: "item.carry", ...it, carried: value as Carried }}
          >
            {label}
          </CommandButton>
        ))}
        <span class="grow" />
        {item.carried !== "stowed" && (
          <button
            type="button"
            class="small"
            onClick={() =>
              table.openRoll(character, withPrimary(games, table.draft(character), id))
            }
          >
            Use as primary
          </button>
        )}
        <CommandDialog
          class="small"
          label="Hand over"
          title={`Hand over ${name}`}
          type="item.give"
          fixed={it}
          only={[]}
          submit="Hand over"
        >
          {({ to }, change) => (
            <Select
              label="To"
              required
              choices={takers.map((each) => ({ value: each.id, label: each.name }))}
              value={to}
              onChange={(picked) => change({ to: picked })}
            />
          )}
        </CommandDialog>
        <CommandButton
          class="small quiet"
          confirm={`Remove ${name}?`}
          command={{ type: "item.remove", ...it }}
        >
          Remove
        </CommandButton>
      </div>
      <div class="row facts">
        <span>
          Grade <Correctable record={item} field="grade" name={`${name}'s grade`} />
        </span>
        <Slot name="itemDetails" with={{ item }} />
        <Correctable record={item} field="name" name={`${name}'s name`}>
          Rename
        </Correctable>
        <Correctable record={item} field="note" name={`${name}'s note`}>
          {item.note ? "Change the note" : "Add a note"}
        </Correctable>
      </div>
    </div>
  );
}

export function ItemChoices(props: RollProps) {
  const { character, draft } = props;
  const atHand = itemsAtHand(useTable(), character.id);
  const offered = atHand.filter(
    (item) => item.plus && !item.used_with && item.id !== draft.primary,
  );
  return <PlusChecks {...props} field="items" label="Items" offered={offered} />;
}
