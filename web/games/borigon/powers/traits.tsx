/** Writing a power by hand: its type and style, its spells, and the steps of its rite. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useTable } from "../../../connection/hooks";
import type { MethodIn, PowerType, RiteStepIn, Style } from "../../../generated/protocol";
import { Fields } from "../../../kit/fields";
import type { TraitProps } from "../../../kit/gameViews";
import { Check, Select, TextInput } from "../../../kit/inputs";
import { choicesOf } from "../../../kit/words";

export function PowerTraits({ ability, change }: TraitProps) {
  const { kind, basis, style, method } = ability;
  if (kind === "gift") return null;
  const fields = (...only: string[]) => (
    <Fields form="record:ability" only={only} value={ability} onChange={change} />
  );
  if (kind === "condition") return fields("power_condition", "helps_magic");
  if (kind !== "power") return fields("helps_magic");
  const isMagic = !!basis?.includes("MP") || (!!style && !basis?.includes("PY"));
  return (
    <>
      <PowerTypeInputs {...{ ability, change, isMagic }} />
      {!isMagic && fields("helps_magic")}
      <Check
        label={isMagic ? "Has spells, a rite or a modifier" : "Has steps or a modifier"}
        value={!!method}
        onChange={(on) => change({ method: on ? {} : undefined })}
      />
      {method && (
        <MethodInputs {...{ method, isMagic }} onChange={(next) => change({ method: next })} />
      )}
    </>
  );
}

function PowerTypeInputs({ ability, change, isMagic }: TraitProps & { isMagic: boolean }) {
  const { catalogue } = useTable();
  const fitting: string[] = catalogue.power_types[isMagic ? "magic" : "psychic"];
  const types = choicesOf(catalogue, "Identity", "power_type");
  return (
    <div class="fields">
      {isMagic && (
        <Select
          label="Style of magic"
          choices={choicesOf(catalogue, "Identity", "style")}
          value={ability.style ?? "low"}
          onChange={(style) => change({ style: style as Style })}
        />
      )}
      <Select
        label={isMagic ? "Type of magic" : "Type of power"}
        blank={isMagic ? "Not said" : undefined}
        choices={types.filter(({ value }) => fitting.includes(String(value)))}
        value={ability.power_type ?? (isMagic ? undefined : "thought")}
        onChange={(type) => change({ power_type: type as PowerType })}
      />
    </div>
  );
}

function MethodInputs(props: { method: MethodIn; isMagic: boolean; onChange(to: MethodIn): void }) {
  const { method, isMagic, onChange } = props;
  const change = (parts: MethodIn) => onChange({ ...method, ...parts });
  return (
    <div class="stack details">
      {isMagic && (
        <EditableList noun="Spell" all={method.spells} onChange={(spells) => change({ spells })}>
          {(spell, set) => <Fields form="Spell" value={spell} onChange={set} />}
        </EditableList>
      )}
      <EditableList noun="Step" all={method.steps} onChange={(steps) => change({ steps })}>
        {(step, set) => <StepInputs step={step} onChange={set} />}
      </EditableList>
      {isMagic && (
        <NameListInput
          label="Helpers that bring no penalty"
          value={method.helpers}
          onChange={(helpers) => change({ helpers })}
        />
      )}
      <NameListInput
        label="Tools without which it cannot forge"
        value={method.workshop}
        onChange={(workshop) => change({ workshop })}
      />
      <Fields
        form="Method"
        only={["modifier", "forges", "grants"]}
        value={method}
        onChange={onChange}
      />
    </div>
  );
}

function StepInputs({ step, onChange }: { step: RiteStepIn; onChange(to: RiteStepIn): void }) {
  const fields = (...only: string[]) => (
    <Fields form="RiteStep" only={only} value={step} onChange={onChange} />
  );
  return (
    <>
      {fields("name", "seconds", "modifier")}
      <NameListInput
        label="Items that add their plus"
        value={step.items}
        onChange={(items) => onChange({ ...step, items })}
      />
      <details>
        <summary class="muted">More about this step</summary>
        <div class="stack more">
          <NameListInput
            label="Needs one of these as a helper"
            value={step.helpers}
            onChange={(helpers) => onChange({ ...step, helpers })}
          />
          {fields("similar", "hour", "deadline", "makes", "used_up", "carries", "free", "casts")}
        </div>
      </details>
    </>
  );
}

interface EditableListProps<T> {
  noun: string;
  all?: T[];
  onChange(all: T[]): void;
  children(each: T, set: (to: T) => void): ComponentChildren;
}

function EditableList<T extends { name: string }>(props: EditableListProps<T>) {
  const { noun, all = [], onChange } = props;
  return (
    <>
      {all.map((each, index) => (
        <fieldset key={index} class="group">
          <legend>
            {noun} {index + 1}
          </legend>
          {props.children(each, (to) => onChange(all.with(index, to)))}
          <button
            type="button"
            class="small quiet"
            onClick={() => onChange(all.toSpliced(index, 1))}
          >
            Remove {noun.toLowerCase()} {index + 1}
          </button>
        </fieldset>
      ))}
      <div class="row">
        <button
          type="button"
          class="small"
          onClick={() => onChange([...all, { name: `${noun} ${all.length + 1}` } as T])}
        >
          Add a {noun.toLowerCase()}
        </button>
      </div>
    </>
  );
}

/** Keeps what was typed, so that a comma survives until the next name follows it. */
function NameListInput(props: {
  label: string;
  value?: string[];
  onChange(names: string[]): void;
}) {
  const [typed, setTyped] = useState("");
  const read = (text: string) => text.split(",").flatMap((name) => name.trim() || []);
  const names = (props.value ?? []).join(", ");
  return (
    <TextInput
      label={props.label}
      placeholder="Names, with commas between"
      value={read(typed).join(", ") === names ? typed : names}
      onChange={(text = "") => {
        setTyped(text);
        props.onChange(read(text));
      }}
    />
  );
}
