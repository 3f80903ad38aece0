/** A player's own proposals: those that wait for the GM, and those that came back. */

import type { ComponentType } from "preact";
import { useTable } from "../connection/hooks";
import { blanksAsNull } from "../connection/wire";
import type {
  Character,
  QueueItem,
  Returned,
  RollIn,
  UpdateCharacterIn,
} from "../generated/protocol";
import { CommandButton, PreviewNotices } from "../kit/commands";
import { DialogButton } from "../kit/Dialog";
import { Fields, type Values } from "../kit/fields";
import { type FixProps, useGames } from "../kit/gameViews";
import { Problem } from "../kit/layout";
import { ResendForm, useProspect, useReworded } from "../kit/proposals";
import { SheetForm } from "./LazySheetForm";
import { RollOffSheet } from "./RollDialog";
import { SheetText } from "./SheetText";

export function WaitingRow({ waiting, character }: { waiting: QueueItem; character: Character }) {
  const table = useTable();
  const { id: item, title, asker } = useReworded(waiting);
  const prospect = useProspect(item);
  const digest = prospect?.digest;
  return (
    <li class="row">
      <div class="grow stack tight">
        <span>
          Waiting for the GM: <strong>{title}</strong>
        </span>
        {prospect?.problem && <Problem refusal={{ message: prospect.problem }} />}
        {character.approved && !!prospect?.differences.length && (
          <details>
            <summary class="muted">What it changes</summary>
            <PreviewNotices differences={prospect.differences} />
          </details>
        )}
      </div>
      {table.isGm && !character.approved && digest && (
        <CommandButton class="primary" command={{ type: "queue.accept", item, digest }}>
          Accept
        </CommandButton>
      )}
      {asker === table.seatId && (
        <CommandButton
          class="small quiet"
          name={`Withdraw ${title}`}
          confirm={character.approved ? undefined : `Withdraw ${title}?`}
          command={{ type: "queue.decline", item }}
        >
          Withdraw
        </CommandButton>
      )}
    </li>
  );
}

export function ReturnedRow({ returned }: { returned: Returned }) {
  const { id: item, title, reason, on_decline } = useReworded(returned);
  const command = useProspect(item)?.command;
  const type = String(returned.command.type);
  const isSheet = type === "character.approve";
  const fixers = [FIXERS, ...useGames().map((game) => game.fixers)];
  const Fix = fixers.find((each) => each?.[type])?.[type] ?? FixFields;
  return (
    <li class="stack tight">
      <p role="status">
        The GM declined “<strong>{title}</strong>”{reason ? `, saying “${reason}”` : "."}
      </p>
      {isSheet && <small>Change the sheet below, or edit it on its Notes tab.</small>}
      <div class="row">
        {(isSheet || type === "roll") && (
          <CommandButton
            class={isSheet ? "primary" : undefined}
            command={{ type: "queue.resend", item }}
          >
            Send again
          </CommandButton>
        )}
        {!isSheet && command && (
          <DialogButton label="Fix and resend" class="primary" title={`Declined: ${title}`} wide>
            {(close) => (
              <div class="stack">
                {reason && <p>The GM said: “{reason}”</p>}
                <Fix {...{ item, command }} onDone={close} />
              </div>
            )}
          </DialogButton>
        )}
        <CommandButton
          class="quiet"
          name={`Discard ${title}`}
          confirm={on_decline && "Discard the whole sheet?"}
          command={{ type: "queue.discard", item }}
        >
          Discard
        </CommandButton>
      </div>
    </li>
  );
}

const FIXERS: Record<string, ComponentType<FixProps>> = {
  "character.update": FixSheet,
  "sheet.correct": FixValue,
  roll: FixRoll,
};

/** The whole tray, filled in as it was. Sent as a resend, a slow roll keeps the time it has taken. */
function FixRoll({ item, command, onDone }: FixProps) {
  const { type: _, character: id, ...draft } = command;
  const character = useTable().records.find("character", id as string);
  // The tray leaves out a choice that has been cleared, which would then stay as it was.
  const blank = Object.fromEntries(Object.keys(draft).map((field) => [field, undefined]));
  const sendAs = (roll: RollIn) =>
    ({ type: "queue.resend", item, changes: blanksAsNull({ ...blank, ...roll }) }) as const;
  return character ? (
    <RollOffSheet {...{ character, draft, sendAs }} keptAs={`resend:${item}`} onSent={onDone} />
  ) : null;
}

function FixFields(props: FixProps) {
  // A command may name only an offer or an item, and its choices are still that character's.
  const owner = useTable().records.find("returned", props.item)?.character;
  return (
    <ResendForm<Values> {...props}>
      {(value, onChange, refusal) => (
        <Fields
          form={`type:${value.type}`}
          omit={["character", "ability", "offer"]}
          character={owner}
          {...{ value, onChange, refusal }}
        />
      )}
    </ResendForm>
  );
}

function FixValue(props: FixProps) {
  const { record, field } = props.command as { record: string; field: string };
  // A record's id starts with its tag.
  const form = `record:${record.split("-")[0]}`;
  return (
    <ResendForm<Values> {...props} command={{ ...props.command, was: null }}>
      {({ value }, change) => (
        <Fields
          {...{ form }}
          only={[field]}
          value={{ [field]: value }}
          onChange={(next) => change({ value: next[field] })}
        />
      )}
    </ResendForm>
  );
}

function FixSheet(props: FixProps) {
  return (
    <ResendForm<UpdateCharacterIn> {...props}>
      {({ text, was, character }, change) =>
        was ? (
          <SheetForm
            sheet={JSON.parse(text)}
            character={character}
            onChange={(sheet) => change({ text: JSON.stringify(sheet) })}
          />
        ) : (
          <SheetText text={text} onChange={(text = "") => change({ text })} />
        )
      }
    </ResendForm>
  );
}
