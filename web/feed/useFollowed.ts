import { useEffect, useState } from "preact/hooks";
import { type QueryState, useTable } from "../connection/hooks";
import type { Entry } from "../connection/wire";
import { useFetched } from "../kit/http";
import { callAsViewer } from "./history";

/** Such a route reads a whole session, so a busy table does not ask after everyone's every roll. */
const REFRESH_DELAY_MS = 10_000;

/** Such entries are few, and whoever reads the answer is waiting for them. */
function revisesThePast({ type, undoes, amends, changes = {} }: Entry): boolean {
  const isOfASession = Object.values(changes).some((each) => each?.record === "session");
  return Boolean(undoes || amends) || isOfASession || type.startsWith("recap.");
}

/** A route's answer as this window may see it, which is fetched again as entries arrive. */
export function useFollowed<T>(path: string | undefined): QueryState<T> {
  const table = useTable();
  const [round, setRound] = useState(0);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function refresh() {
      clearTimeout(timer);
      timer = undefined;
      setRound((count) => count + 1);
    }
    const stops = [
      table.reset.on(refresh),
      table.arrived.on((entries) => {
        if (entries.some((entry) => entry.seat === table.seatId || revisesThePast(entry)))
          refresh();
        else timer ??= setTimeout(refresh, REFRESH_DELAY_MS);
      }),
    ];
    return () => {
      clearTimeout(timer);
      for (const stop of stops) stop();
    };
  }, [table]);
  // An answer for another path, or from before "Hide secrets", must not stay on screen.
  const asked = `${path} ${table.discreet}`;
  const { value, refusal } = useFetched<[string, T | undefined]>(async () => {
    const answer = path ? await callAsViewer<T>(table, path) : undefined;
    return answer?.ok === false ? answer : { ok: true, value: [asked, answer?.value] };
  }, [asked, round]);
  return { value: value?.[0] === asked ? value[1] : undefined, refusal };
}
