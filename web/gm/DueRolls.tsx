/** With secrets hidden there is no list of requests, so shown NPCs' rolls are offered by name. */

import { useAnswer, useTable } from "../connection/hooks";
import type { DueRoll } from "../generated/protocol";
import { CommandButton } from "../kit/commands";
import { Panel } from "../kit/layout";

export function useDueRolls(isWanted = true): DueRoll[] {
  const { isGm, discreet } = useTable();
  const question = isWanted && isGm && discreet ? ({ type: "request.due" } as const) : undefined;
  return useAnswer(question).value?.rolls ?? [];
}

export function DueRollsPanel() {
  const rolls = useDueRolls();
  return rolls.length ? (
    <Panel title="Requests">
      <ul class="list">
        {rolls.map((due) => (
          <li key={due.request} class="row">
            <span class="grow">
              {due.name} is asked to {due.defends ? "resist" : "roll"}
            </span>
            <RollFor due={due} />
            <CommandButton
              class="small quiet"
              command={{ type: "request.close", asked: due.asked }}
            >
              Call it off
            </CommandButton>
          </li>
        ))}
      </ul>
      <small>Secrets are hidden, so it uses the ability asked for, or else its likeliest.</small>
    </Panel>
  ) : null;
}

export function RollFor({ due: { request, name } }: { due: DueRoll }) {
  return (
    <CommandButton class="small" command={{ type: "request.roll", request }}>
      Roll for {name}
    </CommandButton>
  );
}
