import { ChevronDown } from "lucide";
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { useAnswer, useSignal, useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import type { Ability } from "../generated/protocol";
import { Badge } from "../kit/Badge";
import { draggable } from "../kit/dragging";
import { type AbilityProps, type SheetProps, useAbilitiesOf } from "../kit/gameViews";
import { Icon } from "../kit/Icon";
import { TextInput } from "../kit/inputs";
import { Empty } from "../kit/layout";
import { percent } from "../kit/odds";
import { Slot } from "../kit/Slot";
import { labelOf, signed } from "../kit/words";
import { AbilityDetails } from "./AbilityDetails";
import { afterTapping, MOST_HELPERS, openRequests } from "./drafts";
import { itemsAtHand } from "./items";
import "./abilities.css";

const GROUPS = { skill: "Skills", power: "Powers", gift: "Gifts", condition: "Conditions" };
const SEARCHABLE_FROM = 13;
const PAGE = 60;

/** `children` stand between the attributes and the rest. */
export function Abilities({ children, ...props }: SheetProps & { children: ComponentChildren }) {
  const table = useTable();
  useSignal(table.drafted);
  const { character, canAct } = props;
  const [open, setOpen] = useState<string>();
  const [search, setSearch] = useState("");
  const [wanted, setWanted] = useState(0);
  const all = useAbilitiesOf()(character.id);
  const attributes = all.filter(({ kind }) => kind === "attribute");
  const others = all.filter(({ kind }) => kind !== "attribute");
  const found = others.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()));
  const first = wanted < found.length ? wanted : 0;
  const shown = found.slice(first, first + PAGE);
  const worths = useWorths(props, shown);
  const isPicking = canAct && !!table.draftOnSheet(character.id).primary;
  const groups = Object.entries(GROUPS)
    .map(([kind, title]) => ({ title, group: shown.filter((each) => each.kind === kind) }))
    .filter(({ group }) => group.length);
  const row = (ability: Ability) => (
    <Row
      key={ability.id}
      {...{ ...props, ability }}
      worth={worths[ability.id]}
      isOpen={ability.id === open}
      onToggle={() => setOpen(ability.id === open ? undefined : ability.id)}
    />
  );
  return (
    <section class="stack play-abilities" aria-label="Abilities">
      {attributes.length > 0 && (
        <div class="attributes">
          {attributes.map((ability) => (
            <Attribute key={ability.id} {...{ ...props, ability }} />
          ))}
        </div>
      )}
      {children}
      {others.length >= SEARCHABLE_FROM && (
        <TextInput
          label="Find an ability"
          value={search}
          onChange={(text = "") => {
            setSearch(text);
            setWanted(0);
          }}
        />
      )}
      {!others.length && <Empty>No abilities yet.{canAct && " Add one below."}</Empty>}
      {others.length > 0 && !found.length && <Empty>None is called that.</Empty>}
      {groups.map(({ title, group }, index) => (
        <div key={title} class="stack tight">
          <div class="row between group-heading">
            <h3 class="eyebrow">{title}</h3>
            {canAct && index === 0 && (
              <small>{isPicking ? "Tap up to two helpers" : "Chance of success"}</small>
            )}
          </div>
          <ul class="ability-rows">{group.map(row)}</ul>
        </div>
      ))}
      <div class="row">
        {found.length > PAGE && (
          <button type="button" class="small" onClick={() => setWanted(first + PAGE)}>
            {first + 1} to {first + shown.length} of {found.length}: show others
          </button>
        )}
        <Slot name="abilityAdders" with={props} />
      </div>
      {attributes.length > 0 && (
        <details>
          <summary class="muted">About the attributes</summary>
          <div class="row about-attributes">
            {attributes.map(({ id, name }) => (
              <button
                key={id}
                type="button"
                class="small"
                aria-pressed={id === open}
                onClick={() => setOpen(id === open ? undefined : id)}
              >
                {labelOf(table.catalogue, "record:ability", "basis", name)}
              </button>
            ))}
          </div>
          {attributes.map(
            (ability) =>
              ability.id === open && <AbilityDetails key={open} {...{ ...props, ability }} />,
          )}
        </details>
      )}
    </section>
  );
}

/** By id, each ability's chance or, once there is a primary, what it would add as a helper. */
function useWorths({ character: { id }, canAct }: SheetProps, shown: Ability[]) {
  const { primary, helpers = [] } = useTable().draftOnSheet(id);
  const asked = { character: id, abilities: shown.map((each) => each.id) };
  const alone = useAnswer(canAct ? { type: "roll.chances", ...asked } : undefined, id);
  const helping = useAnswer(
    canAct && primary ? { type: "roll.helpers", primary, beside: helpers[0], ...asked } : undefined,
    id,
  );
  const [figures, write] = primary
    ? [helping.value?.adds, signed]
    : [alone.value?.chances, percent];
  return Object.fromEntries(Object.entries(figures ?? {}).map(([key, each]) => [key, write(each)]));
}

/** The part that an ability has in the draft, and the props of the button that changes it. */
function partInRoll(table: Table, { id, name, character }: Ability) {
  const { primary, helpers = [] } = table.draftOnSheet(character);
  const leads = primary === id;
  const helps = helpers.includes(id);
  const couldHelp = !!primary && !leads;
  const button = {
    "aria-label": couldHelp ? `Helper: ${name}` : `Use ${name}`,
    "aria-pressed": leads || helps,
    "data-ability": id,
    disabled: couldHelp && !helps && helpers.length >= MOST_HELPERS,
    onClick: () => table.setDraft(character, afterTapping(table.draft(character), id)),
  };
  const dragged = draggable(name, { type: "roll", character, primary: id });
  const part = (leads && "primary") || (helps && "helper") || undefined;
  return { part, button, dragged };
}

function Attribute({ ability, canAct }: AbilityProps) {
  const table = useTable();
  const { part, button, dragged } = partInRoll(table, ability);
  const id = useId();
  const name = <small>{ability.name}</small>;
  return (
    <div
      class={`tappable ${part ? `is-${part}` : ""}`}
      title={labelOf(table.catalogue, "record:ability", "basis", ability.name)}
      {...(canAct && dragged)}
    >
      {canAct ? (
        <button type="button" aria-describedby={id} {...button}>
          {name}
        </button>
      ) : (
        name
      )}
      <b id={id}>{ability.level}</b>
    </div>
  );
}

interface RowProps extends AbilityProps {
  worth?: string;
  isOpen: boolean;
  onToggle(): void;
}

function Row({ worth, isOpen, onToggle, ...props }: RowProps) {
  const table = useTable();
  const { ability, character, canAct } = props;
  const { part, button, dragged } = partInRoll(table, ability);
  const id = useId();
  const isAsked = openRequests(table, character.id).some(({ primary }) => primary === ability.id);
  return (
    <li class={part && `is-${part}`}>
      <div class="ability-row">
        <div class="tappable" {...(canAct && dragged)}>
          <b class="numeral" id={`${id}-level`}>
            {ability.level}
          </b>
          <span class="grow">
            <button
              type="button"
              aria-describedby={`${id}-level ${id}-notes ${id}-worth`}
              {...(canAct ? button : { onClick: onToggle, "aria-expanded": isOpen })}
            >
              {ability.name}
            </button>{" "}
            <span id={`${id}-notes`}>
              <small>{notesOn(table, ability).join(" · ")}</small>{" "}
              {isAsked && <Badge tone="accent">asked for</Badge>}{" "}
              <Slot name="abilityStatus" with={props} />
            </span>
          </span>
          <small id={`${id}-worth`} class={part && "chip"}>
            {part ?? worth}
          </small>
        </div>
        <button
          type="button"
          class="quiet icon"
          aria-label={`About ${ability.name}`}
          aria-expanded={isOpen}
          onClick={onToggle}
        >
          <Icon of={ChevronDown} />
        </button>
      </div>
      <Slot name="abilityFooter" with={props} />
      {isOpen && <AbilityDetails {...props} />}
    </li>
  );
}

function notesOn(table: Table, { id, name, character, grade }: Ability): string[] {
  const items = itemsAtHand(table, character).filter(({ used_with }) => used_with === id);
  return [
    ...(grade === "basic" ? [] : [grade]),
    ...items
      .map((item) => (item.plus ? `${item.name} ${signed(item.plus)}` : item.name))
      .filter((words) => words !== name),
    ...(table.one("defence", character).ability === id ? ["defence"] : []),
  ];
}
