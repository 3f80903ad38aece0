import { X } from "lucide";
import type { ComponentChildren } from "preact";
import { useAnswer, useTable } from "../connection/hooks";
import type {
  EncounterIn,
  EquipmentIn,
  GearIn,
  Material,
  MaterialSort,
  PackageIn,
  WholeEntry,
} from "../generated/protocol";
import { Fields } from "../kit/fields";
import { useFieldsOff } from "../kit/gameViews";
import { Icon } from "../kit/Icon";
import { NumberInput, Select } from "../kit/inputs";
import { choicesOf } from "../kit/words";

/** All that a library can hold, for a list to choose from. */
const MOST = 5000;

export interface InputsProps<T> {
  value: T;
  onChange(value: T): void;
}

interface RowsProps<T> extends InputsProps<T[]> {
  legend: string;
  row(item: T, change: (item: T) => void): ComponentChildren;
  /** The controls that add one. */
  children: ComponentChildren;
}

function Rows<T>({ legend, value, onChange, row, children }: RowsProps<T>) {
  return (
    <fieldset class="group">
      <legend>{legend}</legend>
      {value.map((item, index) => (
        <div class="removable" key={index}>
          <div class="fields grow">{row(item, (next) => onChange(value.with(index, next)))}</div>
          <button
            type="button"
            class="quiet icon"
            aria-label={`${legend}: remove number ${index + 1}`}
            onClick={() => onChange(value.toSpliced(index, 1))}
          >
            <Icon of={X} />
          </button>
        </div>
      ))}
      <div class="row bottom">{children}</div>
    </fieldset>
  );
}

function FromLibrary(props: {
  label: string;
  sort: MaterialSort;
  onPick(entry: WholeEntry): void;
}) {
  const table = useTable();
  const { rows = [] } =
    useAnswer({ type: "library.read", sort: props.sort, most: MOST }).value ?? {};
  async function pick(entry: string | undefined) {
    if (!entry) return;
    const answer = await table.query<WholeEntry>({ type: "library.entry", entry });
    if (answer.ok) props.onPick(answer.preview);
  }
  return (
    <Select
      label={props.label}
      blank={rows.length ? "Pick one…" : "None in the library yet"}
      choices={rows.map(({ id, name, folder }) => ({
        value: id,
        label: folder ? `${folder}: ${name}` : name,
      }))}
      value={undefined}
      onChange={pick}
    />
  );
}

const ITEM_FIELDS = ["name", "damage", "armour", "plus", "quantity", "used_with"];

export function GearRows({
  legend,
  value,
  onChange,
  hasABody,
}: InputsProps<EquipmentIn[]> & { legend: string; hasABody?: boolean }) {
  const fields = hasABody ? [...ITEM_FIELDS, "natural"] : ITEM_FIELDS;
  return (
    <Rows
      {...{ legend, value, onChange }}
      row={(item, change) => (
        <Fields form="Equipment" only={fields} value={item} onChange={change} />
      )}
    >
      <FromLibrary
        label={`${legend} from the library`}
        sort="gear"
        onPick={({ material }) => material.sort === "gear" && onChange([...value, material.item])}
      />
      <button type="button" onClick={() => onChange([...value, { name: "" }])}>
        Write one in
      </button>
    </Rows>
  );
}

export function GearInputs({ value, onChange }: InputsProps<GearIn>) {
  return (
    <Fields
      form="Equipment"
      only={[...ITEM_FIELDS, "note"]}
      value={value.item}
      onChange={(item) => onChange({ ...value, item })}
    />
  );
}

export function EncounterInputs({ value, onChange }: InputsProps<EncounterIn>) {
  const { foes = [], modifiers = [], loot = [] } = value;
  const change = (parts: Partial<EncounterIn>) => onChange({ ...value, ...parts });
  const creatures = useAnswer({ type: "library.read", sort: "creature", most: MOST }).value?.rows;
  const fields = (...only: string[]) => (
    <Fields form="sort:encounter" {...{ only, value, onChange }} />
  );
  return (
    <>
      {fields("name", "folder", "note")}
      <Rows
        legend="Foes"
        value={foes}
        onChange={(next) => change({ foes: next })}
        row={(each, onChange) => (
          <>
            <strong class="foe-name">
              {creatures?.find(({ id }) => id === each.creature)?.name}
            </strong>
            <Fields form="Foes" omit={["creature"]} value={each} onChange={onChange} />
          </>
        )}
      >
        <FromLibrary
          label="Add a creature"
          sort="creature"
          onPick={({ id }) => change({ foes: [...foes, { creature: id }] })}
        />
      </Rows>
      <Rows
        legend="Scene modifiers"
        value={modifiers}
        onChange={(next) => change({ modifiers: next })}
        row={(each, onChange) => (
          <Fields
            form="SceneModifier"
            only={["label", "value", "ability", "hidden"]}
            value={each}
            onChange={onChange}
          />
        )}
      >
        <button
          type="button"
          onClick={() => change({ modifiers: [...modifiers, { label: "", value: -1 }] })}
        >
          Add a modifier
        </button>
      </Rows>
      <GearRows legend="Loot" value={loot} onChange={(next) => change({ loot: next })} />
      {fields("money")}
    </>
  );
}

export function PackageInputs({ value, onChange }: InputsProps<PackageIn>) {
  const { catalogue } = useTable();
  const { abilities = [], gear = [], attributes = {} } = value;
  const change = (parts: Partial<PackageIn>) => onChange({ ...value, ...parts });
  const hasPoints = !useFieldsOff("sheet").includes("history_points");
  const only = ["name", ...(hasPoints ? ["cost", "later_cost"] : []), "race", "note"];
  const add = (material: Material) =>
    material.sort === "ability" && change({ abilities: [...abilities, material.ability] });
  return (
    <>
      <Fields form="sort:package" {...{ only, value, onChange }} />
      {hasPoints && (
        <fieldset class="fields">
          <legend class="eyebrow">Raises attributes to</legend>
          {choicesOf(catalogue, "record:ability", "basis").map(({ value: code }) => (
            <NumberInput
              key={code}
              label={code}
              low={0}
              value={attributes[code as keyof typeof attributes]}
              onChange={(level) => change({ attributes: { ...attributes, [code]: level } })}
            />
          ))}
        </fieldset>
      )}
      <Rows
        legend="Abilities"
        value={abilities}
        onChange={(next) => change({ abilities: next })}
        row={(each, onChange) => (
          <NumberInput
            label={`${each.name}: level`}
            low={0}
            placeholder="Starting"
            value={each.level}
            onChange={(level) => onChange({ ...each, level })}
          />
        )}
      >
        <FromLibrary
          label="Add an ability"
          sort="ability"
          onPick={({ material }) => add(material)}
        />
      </Rows>
      <AbilityName
        label="Defends with"
        among={abilities}
        value={value.defence}
        onChange={(defence) => change({ defence })}
      />
      <GearRows legend="Gear" value={gear} onChange={(next) => change({ gear: next })} />
    </>
  );
}

export function AbilityName(
  props: InputsProps<string | undefined> & { label: string; among: { name: string }[] },
) {
  const names = new Set([...props.among.map(({ name }) => name), props.value ?? ""]);
  const choices = [...names].filter(Boolean).map((name) => ({ value: name, label: name }));
  return <Select {...props} blank="None" choices={choices} />;
}
