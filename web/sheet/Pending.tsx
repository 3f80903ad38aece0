import { useEffect, useRef } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { PendingAction } from "../generated/protocol";
import { Meter } from "../kit/Badge";
import { CommandButton } from "../kit/commands";
import type { SheetProps } from "../kit/gameViews";
import { span } from "../kit/words";
import { ReturnedRow, WaitingRow } from "./proposals";

/** What the character has begun, and what its player has asked of the GM. */
export function Pending({ character, canAct }: SheetProps) {
  const table = useTable();
  const begun = table.records.all("begun", character.id);
  const asked = table.records.all("waiting", character.id).filter((waiting) => waiting.asker);
  const returned = table.records
    .all("returned", character.id)
    .filter(({ asker }) => asker === table.seatId);
  const list = useRef<HTMLUListElement>(null);
  const sent = asked.filter(({ asker }) => asker === table.seatId).length;
  const sentBefore = useRef(sent);
  // Sent from far down the sheet, a proposal would otherwise seem to have done nothing.
  useEffect(() => {
    if (sent > sentBefore.current) list.current?.scrollIntoView({ block: "nearest" });
    sentBefore.current = sent;
  }, [sent]);
  if (!begun.length && !asked.length && !returned.length) return null;
  return (
    <ul class="list pending" aria-label="Under way" ref={list}>
      {begun.map((each) => (
        <PendingRow key={each.id} begun={each} canAct={canAct} />
      ))}
      {asked.map((waiting) => (
        <WaitingRow key={waiting.id} {...{ waiting, character }} />
      ))}
      {returned.map((each) => (
        <ReturnedRow key={each.id} returned={each} />
      ))}
    </ul>
  );
}

/** An action that takes game time. `by` is its character's name, for lists outside the sheet. */
export function PendingRow({
  begun,
  canAct,
  by,
}: {
  begun: PendingAction;
  canAct: boolean;
  by?: string;
}) {
  const table = useTable();
  const { now } = table.one("clock");
  const { id, label, started, due } = begun;
  return (
    <li class="row">
      <div class="grow stack tight">
        <span>
          {by && `${by}: `}
          <strong>{label}</strong>{" "}
          {due === undefined ? "needs no more time." : `needs ${span(due - now)} more.`}
        </span>
        {due !== undefined && <Meter label={label} value={now - started} max={due - started} />}
      </div>
      <div class="row">
        {canAct && due === undefined && (
          <CommandButton
            class="primary"
            name={`Go ahead with ${label}`}
            command={{ type: "begun.finish", begun: id }}
          >
            Go ahead
          </CommandButton>
        )}
        {table.isGm && due !== undefined && (
          <>
            <CommandButton class="small" command={{ type: "begun.ready", begun: id }}>
              Let the time pass
            </CommandButton>
            <CommandButton class="small" command={{ type: "begun.ready", begun: id, waive: true }}>
              Waive it
            </CommandButton>
          </>
        )}
        {canAct && (table.isGm || !begun.involuntary) && (
          <CommandButton
            class="small quiet"
            name={`Give up ${label}`}
            command={{ type: "begun.abandon", begun: id }}
          >
            Give up
          </CommandButton>
        )}
      </div>
    </li>
  );
}
