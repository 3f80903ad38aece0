import { useState } from "preact/hooks";
import { usePreview, useTable } from "../connection/hooks";
import type { Draft } from "../connection/table";
import { blanksAsNull } from "../connection/wire";
import type { Forecast, Outcome, QueueItem, RollIn } from "../generated/protocol";
import { CommandButton } from "../kit/commands";
import { Fields } from "../kit/fields";
import { Select } from "../kit/inputs";
import { Problem } from "../kit/layout";
import { Odds } from "../kit/odds";
import { useProspect } from "../kit/proposals";
import { useDraft } from "../kit/useDraft";
import { choicesOf } from "../kit/words";
import { Sources } from "../sheet/Sources";
import { knownCharacters } from "./targets";

/** A declared roll in the GM's queue: its odds, the GM's numbers, and then the die or a ruling. */
export function JudgeRoll({ waiting }: { waiting: QueueItem }) {
  const table = useTable();
  const declared = waiting.choices?.[0]?.command as RollIn;
  const [edits, setEdits] = useDraft<Draft>(`judging:${waiting.id}`, {});
  const [ruling, setRuling] = useState<Outcome>("success");
  const roll = { ...declared, ...edits };
  const change = (parts: Draft) => setEdits({ ...edits, ...parts });
  const changes = blanksAsNull(edits);
  const accept = (more: Draft) =>
    ({ type: "queue.accept", item: waiting.id, changes: { ...changes, ...more } }) as const;
  const withTheDie = accept({ by_word: false });
  const { value: forecast, refusal } = usePreview<Forecast>(withTheDie);
  const saidByTheQueue = useProspect(waiting.id)?.problem;
  const character = table.records.find("character", roll.character);
  const request = table.records.find("roll_request", roll.request);
  const targets = knownCharacters(table).filter(({ id }) => roll.targets?.includes(id));
  const waitsForTheScene =
    table.one("fight_rules").simultaneous &&
    !!character &&
    table.isInTheFight(character.id) &&
    !request;
  return (
    <div class="stack judging">
      {targets.length > 0 && (
        <p>
          {targets.length === 1 ? "Target" : "Targets"}:{" "}
          {targets.map(({ name }) => name).join(", ")}
          {roll.called_shot && `. Called shot: ${roll.called_shot}`}
        </p>
      )}
      {roll.reasons && <p>“{roll.reasons}”</p>}
      {character && (
        <Sources
          character={character}
          draft={roll}
          onPrimary={(primary) => primary && change({ primary })}
          onHelpers={(helpers) => change({ helpers })}
        />
      )}
      <Fields<Draft>
        form="type:roll"
        only={["band", "difficulty", "applicability", "grade_bonus"]}
        omit={request?.task || request?.hidden_task ? ["band"] : []}
        value={{ band: declared.band, ...edits }}
        onChange={setEdits}
      />
      {roll.pool ? (
        <p>With a pool of {roll.pool}.</p>
      ) : (
        forecast?.odds && <Odds forecast={forecast} sources={1 + (roll.helpers?.length ?? 0)} />
      )}
      {refusal?.message !== saidByTheQueue && <Problem refusal={refusal} />}
      <div class="row ruling">
        <CommandButton class={declared.by_word ? undefined : "primary"} command={withTheDie}>
          {waitsForTheScene ? "Roll it with the scene" : "Roll the die"}
        </CommandButton>
        <Select
          label="Or, with no roll"
          choices={choicesOf(table.catalogue, "type:roll", "ruling")}
          value={ruling}
          onChange={(picked) => setRuling(picked as Outcome)}
        />
        <CommandButton
          class={declared.by_word ? "primary" : undefined}
          command={accept({ ruling })}
        >
          Rule so
        </CommandButton>
      </div>
    </div>
  );
}
