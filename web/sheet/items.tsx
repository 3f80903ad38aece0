import { useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import type { Carried, Item, Loot } from "../generated/protocol";
import { CommandButton, CommandDialog } from "../kit/commands";
import { Correctable } from "../kit/correctable";
import type { RollProps } from "../kit/gameViews";
import { useFieldsOff, useGames } from "../kit/gameViews";
import { Slot } from "../kit/Slot";
import { choicesOf, signed, span } from "../kit/words";
import { withPrimary } from "./drafts";
import { HandOver, someOf } from "./HandOver";
import { AddToRoll, PlusChecks } from "./plusses";
import "./items.css";

export function itemsAtHand(table: Table, character: string): Item[] {
  return table.records.all("item", character).filter(({ carried }) => carried !== "stowed");
}

/** An item that has something to give a roll, and joins only those in which it is ticked. */
function isOptional({ plus, damage, quantity, used_with }: Item): boolean {
  return !used_with && Boolean(plus || damage || quantity);
}

/** The line under an item's name, on a sheet or in a stash. */
export function factsOf(table: Table, item: Item | Loot): string {
  const { due, used_with } = item;
  const ability =
    item.record === "item" ? table.records.find("ability", used_with)?.name : used_with;
  const facts = [
    item.record === "item" && item.carried,
    item.quantity !== undefined && `${item.quantity} left`,
    item.damage > 0 && `${signed(item.damage)} damage`,
    item.armour > 0 && `armour ${item.armour}`,
    ability && `used with ${ability}`,
    item.grade !== "basic" && item.grade,
    due !== undefined && `crumbles in ${span(due - table.one("clock").now)}`,
    item.note,
  ];
  return facts.filter(Boolean).join(" · ");
}

export function ItemRow({ item, canChange }: { item: Item; canChange: boolean }) {
  const table = useTable();
  const [isOpen, setOpen] = useState(false);
  const { id, character, name, carried } = item;
  const owner = table.records.find("character", character);
  // Its maker can sort a package's gear before the GM approves the sheet.
  const canOpen = canChange || (!!owner && !owner.approved && table.controls(owner));
  return (
    <li>
      <div class="plussed">
        <b class={carried === "stowed" ? "plus muted" : "plus"}>
          <Correctable record={item} field="plus" name={`${name}'s plus`}>
            {signed(item.plus)}
          </Correctable>
        </b>
        <div class="grow">
          {canOpen ? (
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
          <small>{factsOf(table, item)}</small>
        </div>
        {canChange && carried !== "stowed" && isOptional(item) && (
          <AddToRoll character={character} field="items" id={id} name={name} />
        )}
      </div>
      {isOpen && canOpen && <ItemDetails item={item} isInPlay={canChange} />}
    </li>
  );
}

function ItemDetails({ item, isInPlay }: { item: Item; isInPlay: boolean }) {
  const games = useGames();
  const table = useTable();
  const { id, character, name } = item;
  const it = { character, item: id };
  const hasGrades = !useFieldsOff("anywhere").includes("grade");
  const tie = table.records.find("ability", item.used_with);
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
      </div>
      <div class="row">
        {isInPlay && item.carried !== "stowed" && (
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
        {isInPlay && (
          <HandOver
            label="Hand over"
            what={name}
            character={character}
            amount={someOf(item.quantity)}
            toCharacter={(to, quantity) => ({ type: "item.give", ...it, to, quantity })}
            toStash={(stash, quantity) => ({ type: "item.stash", ...it, stash, quantity })}
          />
        )}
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
          Damage <Correctable record={item} field="damage" name={`${name}'s damage`} />
        </span>
        <span>
          Armour <Correctable record={item} field="armour" name={`${name}'s armour`} />
        </span>
        <span>
          Quantity <Correctable record={item} field="quantity" name={`${name}'s quantity`} />
        </span>
        <span>
          Used with{" "}
          <CommandDialog
            class="correctable"
            label={tie?.name ?? "–"}
            name={`Change what ${name} is used with, now ${tie?.name ?? "nothing"}`}
            title={`${name} joins the rolls of`}
            type="item.use_with"
            fixed={it}
            initial={{ ability: tie?.id }}
            submit="Change"
          />
        </span>
        {hasGrades && (
          <span>
            Grade <Correctable record={item} field="grade" name={`${name}'s grade`} />
          </span>
        )}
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
  const Items = useGames().find((game) => game.ItemChoices)?.ItemChoices ?? OptionalItems;
  return <Items {...props} />;
}

/** `calledFor` names the items that count without a tick, which leaves nothing to choose. */
export function OptionalItems(props: RollProps & { calledFor?: string[] }) {
  const { character, draft, calledFor = [] } = props;
  const atHand = itemsAtHand(useTable(), character.id).filter(
    (item) => !calledFor.some((name) => name.toLowerCase() === item.name.toLowerCase()),
  );
  const optional = atHand.filter((item) => isOptional(item) && item.id !== draft.primary);
  const ammunition = atHand.filter(
    (item) => item.quantity && item.used_with && item.used_with === draft.primary,
  );
  // With one kind of ammunition there is nothing to pick.
  const offered = ammunition.length > 1 ? [...optional, ...ammunition] : optional;
  return <PlusChecks {...props} field="items" label="Items" offered={offered} />;
}
