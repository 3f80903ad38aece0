import { useEffect } from "preact/hooks";

/** Keeps the screen on while the component is mounted. Browsers allow it only over https. */
export function useWakeLock(): void {
  useEffect(() => {
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    // A lock ends when its tab is hidden, and is refused when the battery is low.
    function request() {
      if (!document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => undefined);
    }
    request();
    document.addEventListener("visibilitychange", request);
    return () => {
      document.removeEventListener("visibilitychange", request);
      void lock?.then((held) => held?.release());
    };
  }, []);
}
