import type { KnownCatalogue } from "../connection/catalogue";
import type { Table } from "../connection/table";
import type { Entry } from "../connection/wire";
import type { Face, Outcome } from "../generated/protocol";
import type { Tone } from "../kit/Badge";
import { labelOf } from "../kit/words";

export function outcomeLabel(catalogue: KnownCatalogue, outcome: Outcome): string {
  return labelOf(catalogue, "type:roll", "ruling", outcome);
}

export function outcomeTone(outcome: Outcome | undefined): Tone {
  if (!outcome) return "secret";
  if (outcome === "success") return "good";
  return outcome === "failure" ? "bad" : "warn";
}

/** What it changed, unless its notices have said that. */
export function untoldDifferences(entry: Entry): string[] {
  return entry.differences_are_told ? [] : (entry.differences ?? []);
}

/** An entry in a sentence or two, to be read aloud or searched. */
export function entryText(table: Table, entry: Entry): string {
  return [table.cards.of(entry)?.text, entry.notices, untoldDifferences(entry)]
    .flat()
    .filter(Boolean)
    .join(" ");
}

/** Such as "6 (1) 4", where the die in brackets is dropped. */
export function facesText(dice: Face[] = [], between = " "): string {
  const marked = (die: Face) => `${die.face}${marksOn(die)}`;
  return dice.map((die) => (die.counts ? marked(die) : `(${marked(die)})`)).join(between);
}

/** "!" for a die that exploded, "↻" for one that was rerolled, and "✓" for a success. */
export function marksOn({ exploded, rerolled, success }: Face): string {
  return [exploded && "!", rerolled && "↻", success && "✓"].filter(Boolean).join("");
}
