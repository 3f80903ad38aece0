import type { BuildIn, QueueItem } from "../../../generated/protocol";
import { DialogButton } from "../../../kit/Dialog";
import { Accepting, useProspect } from "../../../kit/proposals";
import { ProposedBuild } from "../Builder";

/** In the GM's queue: accept as it is, or first supply the values that are the GM's to give. */
export function ReviewBuild({ waiting }: { waiting: QueueItem }) {
  const command = useProspect(waiting.id)?.command as BuildIn | undefined;
  return (
    <Accepting waiting={waiting}>
      {command && (
        <DialogButton label="Review and change" title={`Review ${command.design.name}`} wide>
          {(close) => <ProposedBuild item={waiting.id} command={command} onDone={close} />}
        </DialogButton>
      )}
    </Accepting>
  );
}
