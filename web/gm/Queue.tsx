import { useLayoutEffect } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { QueueItem } from "../generated/protocol";
import { CommandButton, CommandDialog } from "../kit/commands";
import type { QueueEditors } from "../kit/gameViews";
import { useGames } from "../kit/gameViews";
import { Empty, Panel, Problem } from "../kit/layout";
import { Accepting, useProspect, useReworded } from "../kit/proposals";
import { LongText } from "../kit/prose";
import { PendingRow } from "../sheet/Pending";
import { JudgeRoll } from "./JudgeRoll";
import { UnexpectedRulings } from "./UnexpectedRulings";
import { useWaiting } from "./useWaiting";

const SHARED_EDITORS: QueueEditors = {
  roll: JudgeRoll,
  "unexpected.fortune": UnexpectedRulings,
  "unexpected.accident": UnexpectedRulings,
};

/** The items that wait for the GM, oldest first, and then the actions that wait for game time. */
export function Queue() {
  const table = useTable();
  const { items, older, showOlder } = useWaiting();
  const begun = table.records.all("begun");
  return (
    <Panel title="Waiting for you">
      {items.length + older + begun.length ? (
        <ul class="list gm-queue">
          {older > 0 && (
            <li>
              <button type="button" class="small quiet" onClick={showOlder}>
                Show older ({older})
              </button>
            </li>
          )}
          {items.map((waiting) => (
            <Item key={waiting.id} waiting={waiting} />
          ))}
          {begun.map((each) => (
            <PendingRow
              key={each.id}
              begun={each}
              canAct
              by={table.records.find("character", each.character)?.name}
            />
          ))}
        </ul>
      ) : (
        <Empty>
          {table.discreet
            ? "Hidden here. Your other devices show it."
            : "Nothing. New sheets and players' requests arrive here."}
        </Empty>
      )}
    </Panel>
  );
}

/** One item alone, for a dialog. It closes once the item is answered, here or elsewhere. */
export function OneItem({ id, close }: { id: string; close(): void }) {
  const waiting = useTable().records.find("waiting", id);
  useLayoutEffect(() => {
    if (!waiting) close();
  }, [waiting]);
  return <ul class="list gm-queue">{waiting && <Item waiting={waiting} />}</ul>;
}

function Item(props: { waiting: QueueItem }) {
  const table = useTable();
  const waiting = useReworded(props.waiting);
  const { id: item, title, detail, character, choices = [] } = waiting;
  const type = String(choices[0]?.command.type);
  const editors = [SHARED_EDITORS, ...useGames().map((game) => game.queueEditors)];
  const Editor =
    editors.find((each) => each?.[type])?.[type] ?? (waiting.asker ? Accepting : undefined);
  const problem = useProspect(item)?.problem;
  const asker = table.records.find("seat", waiting.asker);
  return (
    <li class="row">
      <p>
        <strong>{title}</strong> {asker && <small>from {asker.name}</small>}
      </p>
      {detail && (
        <div class="gm-detail">
          <LongText text={detail} />
        </div>
      )}
      {problem && <Problem refusal={{ message: `This cannot be done now. ${problem}` }} />}
      {Editor && <Editor waiting={waiting} />}
      <div class="row">
        {!Editor &&
          choices.map(({ label }, choice) => (
            <CommandButton
              key={choice}
              class={choice ? undefined : "primary"}
              command={{ type: "queue.accept", item, choice }}
            >
              {label}
            </CommandButton>
          ))}
        {asker ? (
          <CommandDialog
            label="Decline"
            title={`Decline: ${title}`}
            type="queue.decline"
            fixed={{ item }}
            submit="Decline"
          />
        ) : (
          <CommandButton command={{ type: "queue.decline", item }}>Dismiss</CommandButton>
        )}
        {character && (
          <button type="button" class="quiet" onClick={() => table.sheetWanted.emit(character)}>
            Look at the sheet
          </button>
        )}
      </div>
    </li>
  );
}
