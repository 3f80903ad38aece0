import { useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import type { TurnOrder } from "../generated/protocol";
import { CommandForm } from "../kit/commands";
import type { QuickAction } from "./ActionButton";
import { CharacterChecks, knownCharacters, type Targets } from "./targets";

const END: QuickAction = { label: "End the fight", command: { type: "fight.end" } };

/** Starts a fight, or adds to one. The party, the picked and whoever is in sight start ticked. */
export function joinAction(table: Table, targets: Targets): QuickAction {
  const isOn = table.one("fight").round > 0;
  const among = knownCharacters(table).filter(({ id }) => !table.isInTheFight(id));
  const sighted = table.records
    .all("sighting")
    .flatMap((each) => (each.fallen ? [] : each.character));
  const likely = [...targets.party, ...targets.picked, ...sighted];
  return {
    label: isOn ? "Bring in…" : "Start a fight",
    form: (close) => (
      <CommandForm
        type="fight.join"
        initial={{ characters: among.map(({ id }) => id).filter((id) => likely.includes(id)) }}
        only={isOn ? [] : ["title"]}
        submit={isOn ? "Bring them in" : "Start"}
        onDone={() => {
          close();
          targets.pick([]);
        }}
      >
        {({ characters }, change) => (
          <>
            {(among.length > 0 || !table.discreet) && (
              <CharacterChecks
                among={among}
                value={characters}
                onChange={(ids) => change({ characters: ids })}
              />
            )}
            {table.discreet && (
              <small>
                Those whom the players have not seen are out of sight while secrets are hidden.
              </small>
            )}
          </>
        )}
      </CommandForm>
    ),
  };
}

/** What moves a fight on just now, and what else can be done to it. */
export function useFightActions(targets: Targets, order: Partial<TurnOrder>) {
  const table = useTable();
  const { round } = table.one("fight");
  const nextRound: QuickAction = { label: "Next round", command: { type: "fight.next", round } };
  const steps = [nextTurn(table, order), resolveScene(table, order), nextRound];
  const [advance = nextRound, ...rest] = steps.filter((step) => step !== undefined);
  return { advance, others: [joinAction(table, targets), ...rest, END] };
}

function nextTurn({ discreet }: Table, { up, round }: Partial<TurnOrder>): QuickAction | undefined {
  // With secrets hidden the turn may really be an unseen foe's, so only the one in sight is ended.
  const type = discreet ? "fight.done" : "fight.turn";
  return up ? { label: "Next turn", command: { type, character: up, round } } : undefined;
}

/** Each declaration is a roll with a card of its own. Some may be secret, so it goes on until none is left. */
function resolveScene(table: Table, order: Partial<TurnOrder>): QuickAction | undefined {
  const { simultaneous, declared = [] } = order;
  if (!declared.length && !(simultaneous && table.discreet)) return undefined;
  return {
    label: "Resolve the scene",
    async run() {
      for (;;) {
        const answer = await table.sendUnlessObjected({ type: "fight.resolve" });
        if (answer.ok) continue;
        // A conflict means that none is left.
        if (answer.error.code !== "conflict") table.refusedUnseen.emit(answer.error);
        return;
      }
    },
  };
}
