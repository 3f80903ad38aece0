import type { Entry } from "../connection/wire";
import type { Catalogue, Outcome, PlainRoll, ShownRoll } from "../generated/protocol";
import type { Tone } from "../kit/layout";
import { labelOf, withMinusSign } from "../kit/words";

export function outcomeLabel(catalogue: Catalogue, outcome: Outcome): string {
  return labelOf(catalogue, "type:roll", "ruling", outcome);
}

export function outcomeTone(outcome: Outcome | undefined): Tone {
  if (!outcome) return "secret";
  if (outcome === "success") return "good";
  return outcome === "failure" ? "bad" : "warn";
}

/** Such as "¾ success (0)", from as much as the card has. */
export function outcomeText(catalogue: Catalogue, { outcome, result }: ShownRoll): string {
  if (!outcome) return "Only the GM sees the result";
  const label = outcomeLabel(catalogue, outcome);
  return result === undefined ? label : `${label} (${withMinusSign(result)})`;
}

export function plainRollOf(entry: Entry): PlainRoll | undefined {
  return entry.plain;
}

/** An entry in a sentence or two, to be read aloud or searched. */
export function entryText(catalogue: Catalogue, entry: Entry): string {
  const { roll, notices = [] } = entry;
  const plain = plainRollOf(entry);
  const unexpected = roll?.unexpected && catalogue.second_die[roll.unexpected]?.label;
  const parts = roll
    ? [roll.name, roll.primary, roll.attempt, outcomeText(catalogue, roll), unexpected]
    : plain && [entry.by, plain.formula, plain.label, plain.total?.toString()];
  if (!parts) return notices.join(" ");
  return [`${parts.filter(Boolean).join(", ")}.`, ...notices].join(" ");
}
