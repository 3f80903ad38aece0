import { useTable } from "../connection/hooks";
import { RequestButton } from "../kit/http";
import "./audience.css";

/** Players who have lost their link, and ask to have their seat back. */
export function Returns() {
  const table = useTable();
  const returns = table.presence.returns ?? [];
  const answer = (id: string, allow: boolean) => () =>
    table.call(`api/returns/${id}`, { body: { allow } });
  if (!returns.length) return null;
  return (
    <section class="returns stack tight" aria-label="At the door">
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
