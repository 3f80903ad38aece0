import { useSender } from "../connection/hooks";
import type { QueueItem } from "../generated/protocol";
import { SubmitRow } from "../kit/buttons";
import { CommandButton } from "../kit/commands";
import { DialogButton } from "../kit/Dialog";
import { Fields, type Values } from "../kit/fields";
import { Problem } from "../kit/layout";
import { useDraft } from "../kit/useDraft";

/**
 * In the GM's queue: the suggested rulings on an unexpected result. The last is blank, for the GM
 * to fill in.
 */
export function UnexpectedRulings({ waiting }: { waiting: QueueItem }) {
  const { id: item, title, choices = [] } = waiting;
  return (
    <div class="row">
      {choices.slice(0, -1).map(({ label }, choice) => (
        <CommandButton key={choice} class="small" command={{ type: "queue.accept", item, choice }}>
          {label}
        </CommandButton>
      ))}
      <DialogButton label={`${choices.at(-1)?.label}…`} class="small" title={title}>
        {() => <Ruling waiting={waiting} />}
      </DialogButton>
    </div>
  );
}

function Ruling({ waiting: { id: item, character, choices = [] } }: { waiting: QueueItem }) {
  const { send, busy, refusal } = useSender();
  const [changes, setChanges] = useDraft<Values>(`ruling:${item}`, {}, { untilClosed: true, busy });
  const choice = choices.length - 1;
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        void send({ type: "queue.accept", item, choice, changes });
      }}
    >
      <Fields
        form={`type:${choices[choice]?.command.type}`}
        omit={["character"]}
        character={character}
        value={changes}
        onChange={setChanges}
      />
      <Problem refusal={refusal} />
      <SubmitRow busy={busy}>Rule so</SubmitRow>
    </form>
  );
}
