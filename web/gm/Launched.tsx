import { useTable } from "../connection/hooks";
import type { RollRequest } from "../generated/protocol";
import { CommandButton } from "../kit/commands";
import { Panel } from "../kit/layout";
import { LongText } from "../kit/prose";

/** Each encounter that is on the table, with its note and the button that clears it away. */
export function Launched() {
  const { records } = useTable();
  return (
    <>
      {records.all("launched_encounter").map(({ id, name, note, stash, characters }) => {
        const command = { type: "encounter.clear", encounter: id } as const;
        const hasLoot = records.find("stash", stash)?.hidden;
        const isGoing = (character?: string) =>
          characters.some((each) => each === character && !records.find("character", each)?.owner);
        const defences = records
          .all("roll_request")
          .filter((each) => each.attacker && [each.character, each.attacker_id].some(isGoing));
        return (
          <Panel key={id} title={`On the table: ${name}`}>
            {note && <LongText text={note} />}
            <div class="row">
              <CommandButton class="small" command={command}>
                {hasLoot ? "Clear away, and show the loot" : "Clear away"}
              </CommandButton>
              {hasLoot && (
                <CommandButton class="small quiet" command={{ ...command, won: false }}>
                  Clear away, loot and all
                </CommandButton>
              )}
            </div>
            {defences.length > 0 && (
              <details>
                <summary>Defences to settle first</summary>
                <div class="stack">
                  {defences.map((request) => (
                    <WaitingDefence key={request.id} request={request} />
                  ))}
                </div>
              </details>
            )}
          </Panel>
        );
      })}
    </>
  );
}

/** An attack that keeps an encounter from being cleared away, with each way to settle it. */
function WaitingDefence({ request }: { request: RollRequest }) {
  const { asked, attacker, character, primary } = request;
  const name = useTable().records.find("character", character)?.name;
  return (
    <fieldset class="row">
      <legend>
        {name} has yet to defend against {attacker}
      </legend>
      {primary && (
        <CommandButton
          class="small"
          command={{ type: "defence.roll", seq: asked, target: character }}
        >
          Roll the defence
        </CommandButton>
      )}
      <CommandButton class="small quiet" command={{ type: "request.close", asked }}>
        Call it off
      </CommandButton>
      <CommandButton class="small quiet" command={{ type: "entry.undo", seq: asked }}>
        Undo the attack
      </CommandButton>
    </fieldset>
  );
}
