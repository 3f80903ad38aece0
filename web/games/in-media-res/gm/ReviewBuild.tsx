import type { BuildIn, QueueItem } from "../../../generated/protocol";
import { CommandButton } from "../../../kit/commands";
import { DialogButton } from "../../../kit/layout";
import { Builder } from "../Builder";

/** In the GM's queue: accept as it is, or first supply the values that are the GM's to give. */
export function ReviewBuild({ waiting }: { waiting: QueueItem }) {
  const { character, ability, design } = (waiting.choices?.[0]?.command ?? {}) as BuildIn;
  const item = waiting.id;
  return (
    <div class="row">
      <CommandButton class="primary" command={{ type: "queue.accept", item }}>
        Accept
      </CommandButton>
      <DialogButton label="Review and change" title={`Review ${design.name}`} wide>
        {(close) => <Builder {...{ character, ability, item }} initial={design} onDone={close} />}
      </DialogButton>
    </div>
  );
}
