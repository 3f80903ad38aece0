import { useTable } from "../../../connection/hooks";
import type { QueueItem } from "../../../generated/protocol";
import { CommandButton } from "../../../kit/commands";
import { Budget } from "../skills/creation";
import { useGrowth } from "../skills/queries";

const MOST_LISTED = 14;

/** In the GM's queue: the sheet as it is now, since its owner can still change it. */
export function ApproveSheet({ waiting }: { waiting: QueueItem }) {
  const { records } = useTable();
  const character = records.find("character", waiting.character);
  const account = useGrowth(character)?.account;
  const abilities = character ? records.all("ability", character.id) : [];
  const listed = abilities.slice(0, MOST_LISTED).map(({ name, level }) => `${name} ${level}`);
  const more = abilities.length - listed.length;
  return (
    <>
      <p class="gm-detail">
        {listed.join(", ")}
        {more > 0 && ` and ${more} more`}
      </p>
      {!!account?.worth && (
        <div>
          <Budget {...account} />
        </div>
      )}
      <div class="row">
        <CommandButton class="primary" command={{ type: "queue.accept", item: waiting.id }}>
          Accept
        </CommandButton>
      </div>
    </>
  );
}
