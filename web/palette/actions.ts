import { useTable } from "../connection/hooks";
import type { QuickAction } from "../gm/ActionButton";
import { useAbilitiesOf } from "../kit/gameViews";

/** Each ability of each character that this seat plays. It opens the roll's tray. */
export function useRollActions(): QuickAction[] {
  const table = useTable();
  const abilitiesOf = useAbilitiesOf();
  const played = table.records.all("character").filter((c) => c.approved && table.controls(c));
  return played.flatMap((character) =>
    abilitiesOf(character.id).map(({ id, name, level }) => ({
      label: `${name} ${level}`,
      hint: character.name,
      run: () => table.openRoll(character.id, { primary: id }),
    })),
  );
}

function wordsOf(text: string): string[] {
  const plain = text.normalize("NFD").replace(/\p{M}/gu, "").replace("−", "-").toLowerCase();
  return plain.split(/\s+/).filter(Boolean);
}

/** Those that have every typed word, best first: at the label's start, a word's start, or anywhere. */
export function matching(actions: QuickAction[], typed: string): QuickAction[] {
  const wanted = wordsOf(typed);
  function distance({ label, hint = "" }: QuickAction): number {
    const [named, hinted] = [wordsOf(label), wordsOf(hint)];
    const distances = wanted.map((part) => {
      const tests = [
        named[0]?.startsWith(part),
        named.some((word) => word.startsWith(part)),
        hinted.some((word) => word.startsWith(part)),
        [...named, ...hinted].some((word) => word.includes(part)),
      ];
      return tests.includes(true) ? tests.indexOf(true) : Infinity;
    });
    return distances.reduce((sum, each) => sum + each, 0);
  }
  return actions
    .map((action) => ({ action, distance: distance(action) }))
    .filter((each) => each.distance < Infinity)
    .sort((a, b) => a.distance - b.distance)
    .map(({ action }) => action);
}
