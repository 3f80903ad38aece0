import { useMemo, useState } from "preact/hooks";
import { useAnswer, useTable } from "../connection/hooks";

const OLDER_AT_A_TIME = 20;

/** The GM's queue. A snapshot has only the latest rulings, so `older` ones are fetched on demand. */
export function useWaiting() {
  const { records, discreet, isGm } = useTable();
  const held = records.all("waiting");
  const [latest, setLatest] = useState(0);
  const answer = useAnswer(isGm && !discreet ? { type: "queue.rulings", latest } : undefined).value;
  const fetched = answer?.items.filter(({ id }) => !records.withId(id)) ?? [];
  const items = [...fetched, ...held];
  const shown = items.filter(({ asker }) => !asker).length;
  // Until the next answer, a ruling that has just been settled must not count as an older one.
  const older = useMemo(() => Math.max((answer?.total ?? 0) - shown, 0), [answer]);
  return { items, older, showOlder: () => setLatest(shown + OLDER_AT_A_TIME) };
}
