import { useState } from "preact/hooks";
import { useSignal, useTable } from "../connection/hooks";
import type { Ability, SheetAbilityIn } from "../generated/protocol";
import { CommandButton } from "../kit/commands";
import { Correctable } from "../kit/correctable";
import { draggable } from "../kit/dragging";
import type { AbilityProps, SheetProps } from "../kit/gameViews";
import { useAbilityKinds, useFieldsOff, useGames } from "../kit/gameViews";
import { TextInput } from "../kit/inputs";
import { Empty, Panel } from "../kit/layout";
import { Slot } from "../kit/Slot";
import { labelOf } from "../kit/words";
import { withPrimary } from "./drafts";

const GROUPS = { skill: "Skills", power: "Powers", gift: "Gifts", condition: "Conditions" };
const SEARCHABLE_FROM = 13;
const MOST_SHOWN = 60;
const MOST_HELPERS = 2;

export function Abilities(props: SheetProps) {
  const table = useTable();
  const [open, setOpen] = useState<string>();
  const [search, setSearch] = useState<string>();
  const [showsAll, setShowsAll] = useState(false);
  const all = table.records.all("ability", props.character.id);
  const hasAttributes = useAbilityKinds().includes("attribute");
  const attributes = hasAttributes ? all.filter(({ kind }) => kind === "attribute") : [];
  const others = all.filter(({ kind }) => kind !== "attribute");
  const found = others.filter(({ name }) =>
    name.toLowerCase().includes(search?.toLowerCase() ?? ""),
  );
  const shown = showsAll ? found : found.slice(0, MOST_SHOWN);
  const openAttribute = attributes.find(({ id }) => id === open);
  const toggle = (id: string) => setOpen(id === open ? undefined : id);
  return (
    <Panel title="Abilities" actions={<Slot name="abilityAdders" with={props} />}>
      {attributes.length > 0 && (
        <div class="attributes">
          {attributes.map(({ id, name, level }) => (
            <button
              key={id}
              type="button"
              title={labelOf(table.catalogue, "record:ability", "basis", name)}
              aria-expanded={id === open}
              onClick={() => toggle(id)}
            >
              <small>{name}</small> <b>{level}</b>
            </button>
          ))}
        </div>
      )}
      {openAttribute && <Details {...props} ability={openAttribute} />}
      {others.length >= SEARCHABLE_FROM && (
        <TextInput label="Find an ability" value={search} onChange={setSearch} />
      )}
      {!others.length && (
        <Empty>No abilities yet.{props.canAct && " Add one with the buttons above."}</Empty>
      )}
      {others.length > 0 && !found.length && <Empty>None is called that.</Empty>}
      {Object.entries(GROUPS).map(([kind, title]) => {
        const group = shown.filter((ability) => ability.kind === kind);
        return group.length ? (
          <div key={kind}>
            <h3 class="group-title">{title}</h3>
            <ul class="list abilities">
              {group.map((ability) => (
                <Row
                  key={ability.id}
                  {...props}
                  ability={ability}
                  isOpen={ability.id === open}
                  onToggle={toggle}
                />
              ))}
            </ul>
          </div>
        ) : null;
      })}
      {shown.length < found.length && (
        <button type="button" onClick={() => setShowsAll(true)}>
          Show all {found.length}
        </button>
      )}
    </Panel>
  );
}

/** The grade and the basis, as a player would say them. */
export function describe({ grade, basis = [], either }: SheetAbilityIn | Ability): string {
  const parts = [grade === "basic" ? "" : grade, basis.join(either ? " or " : " + ")];
  return parts.filter(Boolean).join(" · ");
}

function Row({
  isOpen,
  onToggle,
  ...props
}: AbilityProps & { isOpen: boolean; onToggle(id: string): void }) {
  const { ability, character, canAct } = props;
  const roll = { type: "roll", character: character.id, primary: ability.id } as const;
  return (
    <li>
      <div class="ability" {...(canAct && draggable(ability.name, roll))}>
        <b class="level">{ability.level}</b>
        <div class="row grow">
          <button
            type="button"
            class="name"
            aria-expanded={isOpen}
            onClick={() => onToggle(ability.id)}
          >
            {ability.name}
          </button>
          <small>{describe(ability)}</small>
          <Slot name="abilityStatus" with={props} />
        </div>
        {canAct && <Use {...props} />}
      </div>
      <Slot name="abilityFooter" with={props} />
      {isOpen && <Details {...props} />}
    </li>
  );
}

/** Puts it in the roll: as the primary or, once there is one, as a helper. */
function Use({ character, ability: { id, name } }: AbilityProps) {
  const table = useTable();
  const games = useGames();
  useSignal(table.drafted);
  const draft = table.draft(character.id);
  const { primary, helpers = [] } = draft;
  const helps = helpers.includes(id);
  const canHelp = primary && primary !== id && (helps || helpers.length < MOST_HELPERS);
  const toggled = helps ? helpers.filter((each) => each !== id) : [...helpers, id];
  return (
    <span class="joined">
      {canHelp && (
        <button
          type="button"
          class={helps ? "small" : "small quiet"}
          aria-label={`Helper: ${name}`}
          aria-pressed={helps}
          onClick={() => table.setDraft(character.id, { ...draft, helpers: toggled })}
        >
          {helps ? "Helper" : "+ Helper"}
        </button>
      )}
      <button
        type="button"
        class={primary === id ? "small primary" : "small"}
        aria-label={`Use ${name}`}
        onClick={() => table.openRoll(character.id, withPrimary(games, draft, id))}
      >
        Use
      </button>
    </span>
  );
}

function Details(props: AbilityProps) {
  const table = useTable();
  const { ability, character, canAct } = props;
  const { name } = ability;
  const hasGrades = !useFieldsOff("ability").includes("grade");
  const isAttribute = ability.kind === "attribute";
  return (
    <div class="stack details">
      {isAttribute ? (
        <h3>{labelOf(table.catalogue, "record:ability", "basis", name)}</h3>
      ) : (
        (ability.definition || table.controls(character)) && (
          <p class="prose">
            <Correctable record={ability} field="definition" name={`what ${name} does`}>
              {ability.definition || <span class="muted">Write what it does</span>}
            </Correctable>
          </p>
        )
      )}
      <Slot name="abilityDetails" with={props} />
      <div class="row facts">
        <span>
          Level <Correctable record={ability} field="level" name={`${name}'s level`} />
        </span>
        {!isAttribute && hasGrades && (
          <span>
            Grade <Correctable record={ability} field="grade" name={`${name}'s grade`} />
          </span>
        )}
        {!isAttribute && table.controls(character) && (
          <Correctable record={ability} field="name" name={`${name}'s name`}>
            Rename
          </Correctable>
        )}
        <span class="grow" />
        {isAttribute && canAct && <Use {...props} />}
        {!isAttribute && table.isGm && (
          <CommandButton
            class="small quiet"
            confirm={`Remove ${name} from ${character.name}?`}
            command={{ type: "ability.remove", character: character.id, ability: ability.id }}
          >
            Remove
          </CommandButton>
        )}
      </div>
    </div>
  );
}
