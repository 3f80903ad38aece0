/** The server names fields and records as programs know them. People get labels and names. */

import type { Catalogue, FormChoice, FormField } from "../generated/protocol";
import type { RecordStore } from "./records";
import type { Refusal } from "./wire";

/** A path such as `design.options.0.level: `, at the start of a sentence. */
const PATH = /(^|[.?:] )([a-z][a-z_]*(?:\.\w+)*): (?=[A-Z])/g;
const ID = /(?:\bno ([a-z ]+) called )?[“"']?\b((?:[a-z_]+-of-)?[a-z_]+-[0-9a-f]{11,})\b[”"']?/g;
const JOINED_WORDS = /\b[a-z0-9]+(?:_[a-z0-9]+)+\b/g;

interface Known {
  catalogue: Pick<Catalogue, "forms">;
  records: RecordStore;
  /** The type of the command that was refused. */
  type: string;
}

/** The keys of `fields` stay paths, by which a form finds the field at fault. */
export function inPlainWords(refusal: Refusal, known?: Known): Refusal {
  const reword = (text: string) =>
    text
      .replace(PATH, (_, before: string, path: string) => `${before}${labelsAlong(path, known)}: `)
      .replace(JOINED_WORDS, (word) => choiceLabel(word, known)?.toLowerCase() ?? word)
      .replace(ID, (_, kind: string | undefined, id: string) => {
        if (kind) return `no such ${kind}`;
        const { name } = (known?.records.withId(id) ?? {}) as { name?: string };
        return name ?? "something that is no longer there";
      });
  const fields = Object.entries(refusal.fields ?? {}).map(([path, problems]) => [
    path,
    problems.map(reword),
  ]);
  return {
    ...refusal,
    message: reword(refusal.message),
    fields: refusal.fields && Object.fromEntries(fields),
  };
}

/** For a value of any choice, such as `next_roll`. Other words are people's own, and stay. */
function choiceLabel(value: string, known?: Known): string | undefined {
  const choicesOf = (field: FormField): FormChoice[] => [
    ...(field.choices ?? []),
    ...(field.parts ?? []).flatMap(choicesOf),
  ];
  const fields = Object.values(known?.catalogue.forms ?? {}).flatMap((form) => form.fields);
  return fields.flatMap(choicesOf).find((choice) => choice.value === value)?.label;
}

/** The last field's label, after the place in each list that leads to it: "Options 2, Level". */
function labelsAlong(path: string, known?: Known): string {
  const forms = known?.catalogue.forms ?? {};
  const fieldsOf = (form = ""): FormField[] => [
    ...(forms[form]?.fields ?? []),
    ...Object.values(forms[form]?.forms ?? {}).flatMap(fieldsOf),
  ];
  const steps = path.split(".");
  const labels: string[] = [];
  let form: string | undefined = `type:${known?.type}`;
  for (const [index, step] of steps.entries()) {
    if (/^\d+$/.test(step)) continue;
    const field: FormField | undefined = fieldsOf(form).find(({ name }) => name === step);
    const label = field?.label ?? step.replaceAll("_", " ").replace(/^./, (c) => c.toUpperCase());
    const place = Number(steps[index + 1]) + 1;
    if (place) labels.push(`${label} ${place}`);
    else if (index === steps.length - 1) labels.push(label);
    form = field?.form ?? field?.parts?.[0]?.form;
  }
  return labels.join(", ");
}
