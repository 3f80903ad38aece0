/** Forms drawn from the server's description of a shape, so that a new field needs no code here. */

import { useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import type { Refusal } from "../connection/wire";
import type { FormField, Records } from "../generated/protocol";
import { useAbilitiesOf, useFieldsOff } from "./gameViews";
import { Check, Checks, type Choice, NumberInput, Select, SpanInput, TextInput } from "./inputs";
import { seatLabel } from "./seatNames";
import { WithForms } from "./WithForms";

const USUAL_SECONDS = 10 * 60;

export type Values = Record<string, unknown>;

interface Context {
  /** Whose abilities, items and so on to offer where a field names a record. */
  character?: string;
  /** The ids of records not to offer there. */
  but?: string[];
  refusal?: Refusal;
  /** Where these fields sit inside the command, for matching a refusal to its field. */
  path?: string;
}

interface FieldsProps<T> extends Context {
  /** A key of the catalogue's forms: "type:roll", "record:ability", or a shape's class name. */
  form: string;
  /** Which fields to draw, in this order. All of them by default. */
  only?: string[];
  omit?: string[];
  value: T;
  onChange(value: T): void;
}

export function shownFields(
  table: Table,
  { form, only, omit }: Omit<FieldsProps<never>, "value" | "onChange">,
) {
  const fields = table.catalogue.forms[form]?.fields ?? [];
  const picked = only?.flatMap((name) => fields.filter((field) => field.name === name));
  return (picked ?? fields.filter((field) => field.widget !== "none")).filter(
    (field) => !omit?.includes(field.name ?? ""),
  );
}

export function Fields<T extends object>(props: FieldsProps<T>) {
  const { value, onChange, character, but, refusal, path } = props;
  const omit = [...(props.omit ?? []), ...useFieldsOff("anywhere")];
  return (
    <WithForms form={props.form}>
      <div class="fields">
        {shownFields(useTable(), { ...props, omit }).map((field) => {
          const name = field.name ?? "";
          return (
            <Field
              key={name}
              {...{ field, character, but, refusal }}
              path={path ? `${path}.${name}` : name}
              value={(value as Values)[name]}
              onChange={(next) => onChange({ ...value, [name]: next })}
            />
          );
        })}
      </div>
    </WithForms>
  );
}

interface FieldProps extends Context {
  field: FormField;
  value: unknown;
  onChange(value: unknown): void;
}

export function Field(props: FieldProps) {
  const choicesFor = useChoices(props);
  const { field, value, onChange } = props;
  const shared = {
    label: field.label ?? "",
    hint: field.hint,
    required: field.required,
    problem: props.refusal?.fields?.[props.path ?? ""]?.[0],
    onChange,
  };
  const orDefault = value ?? field.default;
  const choices = choicesFor(field);
  if (choices) {
    const blank = field.nullable ? "None" : undefined;
    return <Select {...shared} choices={choices} blank={blank} value={orDefault} />;
  }
  const item = field.parts?.[0];
  switch (field.sort) {
    case "flag":
      return <Check {...shared} value={orDefault as boolean} />;
    case "integer":
    case "number":
      return field.widget === "seconds" ? (
        <SpanInput {...shared} value={orDefault as number} />
      ) : (
        <NumberInput
          {...shared}
          low={field.low}
          high={field.high}
          step={field.sort === "number" ? "any" : undefined}
          placeholder={field.default?.toString()}
          value={value as number}
        />
      );
    case "list": {
      const several = item && choicesFor(item);
      if (several) return <Checks {...shared} choices={several} value={orDefault as unknown[]} />;
      return item ? <ListField {...props} item={item} /> : null;
    }
    case "shape":
    case "family":
      return <NestedField {...props} />;
    case "either":
      return <EitherField {...props} />;
    default: {
      const rows = field.widget === "paragraph" ? 3 : undefined;
      return (
        <TextInput
          {...shared}
          rows={rows}
          placeholder={field.default as string}
          value={value as string}
        />
      );
    }
  }
}

function useChoices({
  character,
  but,
}: Context): (field: FormField) => Choice<unknown>[] | undefined {
  const table = useTable();
  const abilitiesOf = useAbilitiesOf();
  return ({ refers, choices }) => {
    if (!refers) return choices as Choice<unknown>[] | undefined;
    const records =
      refers === "ability" ? abilitiesOf() : table.records.all(refers as keyof Records);
    return (records as Values[])
      .filter(
        (record) =>
          !record.revoked &&
          !but?.includes(record.id as string) &&
          (!character || (record.character ?? character) === character),
      )
      .map((record) => ({
        value: record.id,
        label:
          seatLabel(table, record.id as string) ??
          String(record.name ?? record.label ?? record.title),
      }));
  };
}

function ListField(props: FieldProps & { item: FormField }) {
  const { field, item, onChange } = props;
  const items = (props.value ?? field.default ?? []) as unknown[];
  const blank = { shape: {}, family: {}, list: [] }[item.sort as string];
  return (
    <fieldset class="group">
      <legend>{field.label}</legend>
      {field.hint && <small>{field.hint}</small>}
      {items.map((each, index) => (
        <div class="removable" key={index}>
          <Field
            {...props}
            field={{ ...item, label: `${item.label ?? field.label} ${index + 1}`, required: true }}
            path={`${props.path}.${index}`}
            value={each}
            onChange={(next) => onChange(items.with(index, next))}
          />
          <button
            type="button"
            class="quiet"
            aria-label={`Remove ${item.label ?? field.label} ${index + 1}`}
            onClick={() => onChange(items.toSpliced(index, 1))}
          >
            ✕
          </button>
        </div>
      ))}
      {items.length < (field.high ?? Infinity) && (
        <button
          type="button"
          class="small"
          aria-label={`Add to ${field.label}`}
          onClick={() => onChange([...items, blank])}
        >
          Add
        </button>
      )}
    </fieldset>
  );
}

function NestedField(props: FieldProps) {
  return (
    <WithForms>
      <NestedInputs {...props} />
    </WithForms>
  );
}

function NestedInputs(props: FieldProps) {
  const { forms } = useTable().catalogue;
  const { field, onChange, character, refusal, path } = props;
  const value = (props.value ?? field.default) as Values | undefined;
  const { key, forms: members = {} } = forms[field.form ?? ""] ?? {};
  const form = key ? members[String(value?.[key])] : field.form;
  const label = field.label ?? "";
  const optional = field.nullable && !key;
  const toggle = (
    <Check
      label={label}
      hint={field.hint}
      value={!!value}
      onChange={(on) => onChange(on ? {} : undefined)}
    />
  );
  return (
    <fieldset class={optional && !value ? "whole" : "group"}>
      <legend>{optional ? toggle : label}</legend>
      {key && (
        <Select
          label="Kind"
          required={field.required}
          blank={field.nullable ? "None" : undefined}
          choices={Object.entries(members).map(([tag, each]) => ({
            value: tag,
            label: forms[each]?.title ?? tag,
          }))}
          value={value?.[key]}
          onChange={(tag) => onChange(tag ? { [key]: tag } : undefined)}
        />
      )}
      {form && (value || !optional) && (
        <Fields {...{ form, character, refusal, path, onChange }} value={value ?? {}} />
      )}
    </fieldset>
  );
}

/** A field that takes either one of some named choices or a number. */
function EitherField(props: FieldProps) {
  const { field, onChange } = props;
  const value = props.value ?? field.default;
  const named = (field.parts ?? []).flatMap((part) => part.choices ?? []) as Choice<unknown>[];
  const open = field.parts?.find((part) => !part.choices);
  const isOpen = value !== undefined && !named.some((choice) => choice.value === value);
  const isSpan = open?.widget === "seconds";
  const other = { value: "other", label: isSpan ? "A length of time…" : "A number…" };
  const first = Math.max(open?.low ?? 1, isSpan ? USUAL_SECONDS : -Infinity);
  return (
    <>
      <Select
        label={field.label ?? ""}
        hint={field.hint}
        required={field.required}
        blank={field.nullable ? "None" : undefined}
        choices={open ? [...named, other] : named}
        value={isOpen ? other.value : value}
        onChange={(next) => onChange(next === other.value ? first : next)}
      />
      {open && isOpen && (
        <Field
          {...props}
          field={{ ...open, label: isSpan ? "How long" : "How many", required: true }}
          value={value === "" ? undefined : value}
          onChange={(next) => onChange(next ?? "")}
        />
      )}
    </>
  );
}
