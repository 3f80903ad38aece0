import { useTable } from "../../connection/hooks";
import type { Refusal } from "../../connection/wire";
import type { Ability, Listing, OptionIn } from "../../generated/protocol";
import { Fields, shownFields, type Values } from "../../kit/fields";
import { Checks } from "../../kit/inputs";

interface Props {
  listing: Listing;
  option: OptionIn;
  /** The sheet's other abilities, where there is a sheet. */
  others?: Ability[];
  path: string;
  refusal?: Refusal;
  onChange(option: OptionIn): void;
}

function applies(listing: Listing, name: string, values: Values): boolean {
  return Object.entries(listing.shown_when[name] ?? {}).every(([other, wanted]) => {
    if (Array.isArray(wanted)) return wanted.includes(values[other] as string);
    if (typeof wanted === "boolean") return wanted === Boolean(values[other]);
    return wanted === values[other];
  });
}

/**
 * Drops the fields that no longer apply after a change, and gives a suggested value to those that
 * now do.
 */
function withApplicableFields(listing: Listing, before: Values, changed: Values): Values {
  const next = { ...changed };
  const picked = listing.one_of.find((name) => next[name] && !before[name]);
  for (const name of listing.one_of) if (picked && name !== picked) delete next[name];
  for (const name of Object.keys(listing.shown_when)) {
    const did = applies(listing, name, before);
    const does = applies(listing, name, next);
    if (did && !does) delete next[name];
    if (does && !did) next[name] ??= listing.suggested[name];
  }
  return next;
}

/** The fields of an option that apply as it is filled in so far. */
export function OptionFields({ listing, option, others, path, refusal, onChange }: Props) {
  const values: Values = { ...option };
  const form = `option:${option.option}`;
  const fields = shownFields(useTable(), { form });
  const abilitiesField = others?.length
    ? fields.find(({ widget }) => widget === "abilities")
    : undefined;
  const omit = fields
    .filter((field) => {
      const value = values[field.name ?? ""];
      const isFilledIn = value && String(value) !== String(field.default);
      return (
        field === abilitiesField ||
        field.widget === "sets" ||
        !(isFilledIn || applies(listing, field.name ?? "", values))
      );
    })
    .map(({ name }) => name ?? "");
  const change = (next: Values) =>
    onChange(withApplicableFields(listing, values, next) as unknown as OptionIn);
  const named = values[abilitiesField?.name ?? ""] as string[] | undefined;
  const names = new Set([...(others ?? []).map(({ name }) => name), ...(named ?? [])]);
  return (
    <>
      {abilitiesField && (
        <Checks
          label={abilitiesField.label ?? ""}
          choices={[...names].map((name) => ({ value: name, label: name }))}
          value={named}
          onChange={(chosen) => change({ ...values, [abilitiesField.name ?? ""]: chosen })}
        />
      )}
      <Fields {...{ form, omit, path, refusal }} value={values} onChange={change} />
    </>
  );
}
