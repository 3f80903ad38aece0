import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useTable } from "../connection/hooks";

/** Whether an entry has arrived since `top`, the head of the feed, was scrolled out of sight. */
export function useMissed(top: RefObject<Element | null>): boolean {
  const table = useTable();
  const [hasMissed, setMissed] = useState(false);
  useEffect(() => {
    let isAway = false;
    const observer = new IntersectionObserver((changes) => {
      const latest = changes.at(-1);
      // A feed on a hidden tab has no height, and has not been scrolled.
      if (!latest?.boundingClientRect.height) return;
      isAway = !latest.isIntersecting;
      if (!isAway) setMissed(false);
    });
    if (top.current) observer.observe(top.current);
    const stop = table.arrived.on(() => isAway && setMissed(true));
    return () => {
      stop();
      observer.disconnect();
    };
  }, [table]);
  return hasMissed;
}
