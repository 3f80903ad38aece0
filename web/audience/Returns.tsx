import { useTable } from "../connection/hooks";
import type { HttpResult } from "../connection/http";
import { RequestButton } from "../kit/http";
import "./audience.css";

/** Players who have lost their link, and ask to have their seat back. */
export function Returns() {
  const table = useTable();
  const returns = table.presence.returns ?? [];
  const answer = (id: string, allow: boolean) => () =>
    table.call(`api/returns/${id}`, { body: { allow } });
  // Two people cannot both be one player, so those are left for the GM to tell apart.
  const uncontested = returns.filter(
    ({ seat }) => returns.filter((other) => other.seat === seat).length === 1,
  );
  async function letAllIn(): Promise<HttpResult<unknown>> {
    const answers = await Promise.all(uncontested.map(({ id }) => answer(id, true)()));
    return answers.find(({ ok }) => !ok) ?? { ok: true, value: answers };
  }
  if (!returns.length) return null;
  return (
    <section class="returns stack tight" aria-label="At the door">
      {uncontested.length > 1 && (
        <div class="callout warn row">
          <p class="grow">
            {returns.length} people are at the door.{" "}
            {uncontested.length < returns.length &&
              "Those who ask for the same seat are left for you to tell apart."}
          </p>
          <RequestButton class="primary" ask={letAllIn}>
            Let all in
          </RequestButton>
        </div>
      )}
      {returns.map(({ id, seat, code }) => (
        <div key={id} class="callout warn row">
          <p class="grow" role="status">
            Someone asks to come back as <strong>{table.records.find("seat", seat)?.name}</strong>.
            Let them in if that player's screen shows <strong>{code}</strong>.
          </p>
          <RequestButton class="primary" ask={answer(id, true)}>
            Let in
          </RequestButton>
          <RequestButton ask={answer(id, false)}>Turn away</RequestButton>
        </div>
      ))}
    </section>
  );
}
