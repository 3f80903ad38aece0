import type { KnownCatalogue } from "../connection/catalogue";

export function signed(value: number): string {
  return value < 0 ? `−${-value}` : `+${value}`;
}

export function withMinusSign(value: number): string {
  return String(value).replace("-", "−");
}

/** A sum's term at this place, as in "3", "+ 2" and "− 1". The sign never ends a line. */
export function term(value: number, place: number): string {
  return place ? signed(value).replace(/^./, "$&\u00a0") : withMinusSign(value);
}

/** The form in which names are compared. The server's also evens out quotes and dashes. */
export function folded(name: string): string {
  return name.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export const UNITS: [string, number][] = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

/** The two largest units of a span of game time. */
export function span(seconds: number): string {
  const parts: string[] = [];
  let left = seconds;
  for (const [unit, size] of UNITS) {
    if (left >= size) parts.push(counted(Math.floor(left / size), unit));
    left %= size;
  }
  return parts.slice(0, 2).join(" ") || "no time";
}

/** The choices of one field of a form, such as `("type:roll", "band")`, with the rules' words. */
export function choicesOf(catalogue: KnownCatalogue, form: string, name: string) {
  const field = catalogue.forms[form]?.fields.find((each) => each.name === name);
  const choices = field?.choices ?? field?.parts?.[0]?.choices ?? catalogue.choices?.[form]?.[name];
  return (choices ?? []) as { value: string; label: string }[];
}

export function labelOf(
  catalogue: KnownCatalogue,
  form: string,
  name: string,
  value: unknown,
): string {
  const choice = choicesOf(catalogue, form, name).find((each) => each.value === value);
  return choice?.label ?? String(value);
}
