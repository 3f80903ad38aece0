/** Labelled inputs. Each reports `undefined` when it is left blank. */

import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { UNITS } from "./words";

export interface InputProps<T> {
  label: string;
  hint?: string;
  problem?: string;
  required?: boolean;
  value: T | undefined;
  onChange(value: T | undefined): void;
}

type Control = {
  id: string;
  required?: boolean;
  "aria-describedby"?: string;
  "aria-invalid"?: true;
};

function Labelled<T>(
  props: InputProps<T> & { class?: string; children(control: Control): ComponentChildren },
) {
  const id = useId();
  const note = props.problem ?? props.hint;
  return (
    <div class={`field ${props.class ?? ""}`}>
      <label for={id}>{props.label}</label>
      {props.children({
        id,
        required: props.required,
        "aria-describedby": note && `${id}-note`,
        "aria-invalid": props.problem ? true : undefined,
      })}
      {note && (
        <small id={`${id}-note`} class={props.problem && "problem"}>
          {note}
        </small>
      )}
    </div>
  );
}

export function TextInput(props: InputProps<string> & { rows?: number; placeholder?: string }) {
  const shared = {
    value: props.value ?? "",
    placeholder: props.placeholder,
    onInput: (event: Event) =>
      props.onChange((event.target as HTMLInputElement).value || undefined),
  };
  return (
    <Labelled {...props} class={props.rows ? "whole" : "long"}>
      {(control) =>
        props.rows ? (
          <textarea {...control} {...shared} rows={props.rows} />
        ) : (
          <input {...control} {...shared} type="text" autocomplete="off" />
        )
      }
    </Labelled>
  );
}

export function PasswordInput(props: InputProps<string> & { isNew?: boolean }) {
  return (
    <Labelled {...props} class="long">
      {(control) => (
        <input
          {...control}
          type="password"
          autocomplete={props.isNew ? "new-password" : "current-password"}
          value={props.value ?? ""}
          onInput={({ currentTarget }) => props.onChange(currentTarget.value || undefined)}
        />
      )}
    </Labelled>
  );
}

/** Masked by its style, since a browser would fill a password field with the site's password. */
export function SecretInput(props: InputProps<string>) {
  return (
    <Labelled {...props} class="long">
      {(control) => (
        <input
          {...control}
          class="masked"
          type="text"
          autocomplete="off"
          spellcheck={false}
          value={props.value ?? ""}
          onInput={({ currentTarget }) => props.onChange(currentTarget.value || undefined)}
        />
      )}
    </Labelled>
  );
}

interface Bounds {
  low?: number;
  high?: number;
  step?: number | "any";
  placeholder?: string;
}

/** Keeps what was typed, so that a lone minus sign survives someone else's update. */
function NumberControl(
  props: Bounds & Partial<Control> & Pick<InputProps<number>, "value" | "onChange">,
) {
  const { low, high, value, onChange, ...rest } = props;
  const [typed, setTyped] = useState("");
  const read = (text: string) => (text === "" ? undefined : Number(text));
  return (
    <input
      {...rest}
      type="number"
      min={low}
      max={high}
      value={read(typed) === value ? typed : (value ?? "")}
      onInput={({ currentTarget }) => {
        setTyped(currentTarget.value);
        onChange(read(currentTarget.value));
      }}
    />
  );
}

export function NumberInput(props: InputProps<number> & Bounds) {
  const { low, high, step, placeholder, value, onChange } = props;
  return (
    <Labelled {...props} class="short">
      {(control) => (
        <NumberControl {...control} {...{ low, high, step, placeholder, value, onChange }} />
      )}
    </Labelled>
  );
}

/** A length of game time, in seconds. */
export function SpanInput(props: InputProps<number>) {
  const { value, onChange } = props;
  const [picked, setPicked] = useState<number>();
  const fits = (size: number) => !value || value % size === 0;
  const largestThatFits = UNITS.find(([, each]) => fits(each))?.[1] ?? 1;
  const usual = value ? largestThatFits : 60;
  const size = picked && fits(picked) ? picked : usual;
  const count = value === undefined ? undefined : value / size;
  function change(nextCount: number | undefined, nextSize: number) {
    setPicked(nextSize);
    onChange(nextCount === undefined ? undefined : Math.round(nextCount * nextSize));
  }
  return (
    <Labelled {...props} class="span">
      {(control) => (
        <div class="joined">
          <NumberControl
            {...control}
            low={0}
            value={count}
            onChange={(next) => change(next, size)}
          />
          <select
            aria-label={`${props.label}: unit`}
            value={size}
            onChange={(event) => change(count, Number(event.currentTarget.value))}
          >
            {UNITS.map(([unit, each]) => (
              <option key={unit} value={each}>
                {unit}s
              </option>
            ))}
          </select>
        </div>
      )}
    </Labelled>
  );
}

export interface Choice<T> {
  value: T;
  label: string;
}

export function byName(records: { id: string; name: string }[]): Choice<string>[] {
  return records.map(({ id, name }) => ({ value: id, label: name }));
}

export function byNameAndLevel(
  records: { id: string; name: string; level: number }[],
): Choice<string>[] {
  return records.map(({ id, name, level }) => ({ value: id, label: `${name} ${level}` }));
}

/** `blank` is the label for choosing nothing. */
export function Select<T>(props: InputProps<T> & { choices: Choice<T>[]; blank?: string }) {
  const chosen = props.choices.findIndex((choice) => choice.value === props.value);
  return (
    <Labelled {...props}>
      {(control) => (
        <select
          {...control}
          value={chosen < 0 ? "" : String(props.value)}
          onChange={({ currentTarget }) =>
            props.onChange(
              props.choices.find((each) => String(each.value) === currentTarget.value)?.value,
            )
          }
        >
          {(props.blank || chosen < 0) && <option value="">{props.blank ?? "Choose…"}</option>}
          {props.choices.map((choice) => (
            <option key={String(choice.value)} value={String(choice.value)}>
              {choice.label}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

export function Check(
  props: Omit<InputProps<boolean>, "onChange"> & { onChange(on: boolean): void },
) {
  const note = props.problem ?? props.hint;
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.value ?? false}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      <span>
        {props.label}
        {note && <small class={props.problem && "problem"}>{note}</small>}
      </span>
    </label>
  );
}

/** Any number of the choices, kept in the order in which they are offered. */
export function Checks<T>(
  props: Omit<InputProps<T[]>, "onChange"> & { choices: Choice<T>[]; onChange(chosen: T[]): void },
) {
  const chosen = props.value ?? [];
  const values = props.choices.map((choice) => choice.value);
  const note = props.problem ?? props.hint;
  return (
    <fieldset class="checks">
      <legend>{props.label}</legend>
      {props.choices.map(({ value, label }) => (
        <Check
          key={String(value)}
          label={label}
          value={chosen.includes(value)}
          onChange={(on) =>
            props.onChange(values.filter((each) => (each === value ? on : chosen.includes(each))))
          }
        />
      ))}
      {!props.choices.length && <small>There are none yet.</small>}
      {note && <small class={props.problem && "problem"}>{note}</small>}
    </fieldset>
  );
}
