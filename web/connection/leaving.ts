/** What waits for the connection lives only in this tab, so the browser asks before leaving it. */
export function askBeforeLeaving(until: Promise<unknown>): void {
  const ask = (event: Event) => event.preventDefault();
  const stop = () => removeEventListener("beforeunload", ask);
  addEventListener("beforeunload", ask);
  until.then(stop, stop);
}
