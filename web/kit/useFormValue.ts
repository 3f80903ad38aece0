import { type DraftOptions, useDraft } from "./useDraft";

interface Edited<T> {
  /** What the form would have opened with, at the time of the last edit. */
  base: T;
  value: T;
}

/**
 * A form's value, in which whatever the user has not touched follows `current`. Otherwise an open
 * form would show, and send back, what has changed at the table since. The rest is as for `useDraft`.
 */
export function useFormValue<T extends object>(
  name: string | undefined,
  current: T,
  options?: DraftOptions,
): [T, (next: (old: T) => T) => void, () => void] {
  const [edited, setEdited, discard] = useDraft<Edited<T> | undefined>(
    name && `form:${name}`,
    undefined,
    options,
  );
  const shown = (draft?: Edited<T>) =>
    draft ? (followed(draft.base, draft.value, current) as T) : current;
  const change = (next: (old: T) => T) =>
    setEdited((draft) => ({ base: current, value: next(shown(draft)) }));
  return [shown(edited), change, discard];
}

/** Once editing has begun, lists stay as they are: the server merges those, item by item. */
function followed(base: unknown, value: unknown, current: unknown): unknown {
  if (JSON.stringify(base) === JSON.stringify(current)) return value;
  if (isObject(base) && isObject(value) && isObject(current)) {
    const names = Object.keys({ ...current, ...value });
    return Object.fromEntries(
      names.map((name) => [name, followed(base[name], value[name], current[name])]),
    );
  }
  const isList = Array.isArray(base) || Array.isArray(current);
  return !isList && JSON.stringify(value) === JSON.stringify(base) ? current : value;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
