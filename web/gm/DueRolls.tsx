/** With secrets hidden there is no list of requests, so shown NPCs' rolls are offered by name. */

import { useEffect, useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { DueRoll, DueRolls } from "../generated/protocol";
import { CommandButton } from "../kit/commands";
import { Panel } from "../kit/layout";
import { knownCharacters } from "./targets";

const POLL_INTERVAL_MS = 1000;

/** It polls, since a tab that hides secrets is told nothing of an NPC's requests. */
export function useDueRolls(isWanted = true): DueRoll[] {
  const table = useTable();
  const hasShown = knownCharacters(table).length > table.records.all("character").length;
  const asks = isWanted && table.isGm && table.discreet && hasShown;
  const [rolls, setRolls] = useState<DueRoll[]>([]);
  useEffect(() => {
    if (!asks) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isStopped = false;
    async function ask() {
      const answer = await table.sharedQuery<DueRolls>({ type: "request.due" });
      if (isStopped) return;
      if (answer.ok) setRolls(answer.preview.rolls);
      // On the same beat, so that all of Foundry's chat cards share one query.
      timer = setTimeout(ask, POLL_INTERVAL_MS - (Date.now() % POLL_INTERVAL_MS));
    }
    void ask();
    return () => {
      isStopped = true;
      clearTimeout(timer);
    };
  }, [table, asks]);
  return asks ? rolls : [];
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
      <small>
        Secrets are hidden, so it uses the ability asked for, or its likeliest if none was.
      </small>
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
