import type { SheetIn } from "../generated/protocol";

type Fields = Record<string, unknown>;

const text = (value: unknown) => JSON.stringify(value);
const nameOf = (item: unknown) => (item as { name?: string }).name?.toLowerCase();

/** The same edit, without the fields and the items of lists that it leaves alone. */
export function withoutWhatTheyShare(was: SheetIn, sheet: SheetIn): [Fields, Fields] {
  const [before, after]: [Fields, Fields] = [{ ...was }, { ...sheet }];
  for (const key of Object.keys(before)) {
    const [old, wanted] = [before[key], after[key]];
    if (Array.isArray(old) && Array.isArray(wanted)) {
      [before[key], after[key]] = changedItems(old, wanted);
    } else if (key !== "name" && text(old) === text(wanted)) {
      before[key] = after[key] = undefined;
    }
  }
  return [before, after];
}

/** Each comes with the item before it, which gives its place, and its namesakes, which it is not. */
function changedItems(old: unknown[], wanted: unknown[]): unknown[][] {
  const had = new Set(old.map(text));
  const shared = new Set(wanted.map(text).filter((each) => had.has(each)));
  const isChanged = (item: unknown) => item !== undefined && !shared.has(text(item));
  const names = new Set(wanted.filter(isChanged).flatMap((item) => nameOf(item) ?? []));
  const context = wanted.filter(
    (item, index) => isChanged(wanted[index + 1]) || names.has(nameOf(item) ?? ""),
  );
  const kept = new Set(context.map(text));
  return [old, wanted].map((list) =>
    list.filter((item) => isChanged(item) || kept.has(text(item))),
  );
}
