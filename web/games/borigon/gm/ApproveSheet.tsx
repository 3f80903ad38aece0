import { useTable } from "../../../connection/hooks";
import type { QueueItem } from "../../../generated/protocol";
import { Accepting } from "../../../kit/proposals";
import { Budget } from "../skills/creation";
import { useGrowth } from "../skills/queries";

/** In the GM's queue: a new sheet's worth in HP, above what is on it. */
export function ApproveSheet({ waiting }: { waiting: QueueItem }) {
  const account = useGrowth(useTable().records.find("character", waiting.character))?.account;
  return (
    <>
      {!!account?.worth && (
        <div>
          <Budget {...account} />
        </div>
      )}
      <Accepting waiting={waiting} />
    </>
  );
}
