import { useTable } from "../../web/connection/hooks";
import type { Entry } from "../../web/connection/wire";
import { Workings } from "../../web/feed/RollCard";
import { outcomeLabel, plainOf, toneOf, withMinus } from "../../web/feed/words";
import type { Card, PlainRoll } from "../../web/generated/protocol";
import { say } from "./adapter/world";

/** The server's word to post a card, or to bring one up to date. */
export interface Post {
  key: string;
  /** As a spectator sees it, with its roll as last amended. */
  entry: Entry;
  entries: number[];
  undone_by: string | null;
}

/** Plain HTML only: Foundry stores it, strips scripts and pictures, and shows it to everyone. */
export function ChatCard({ entry, entries, undone_by }: Post) {
  const { roll, notices = [] } = entry;
  const plain = plainOf(entry);
  return (
    <div class="rollwire-card" data-seq={entry.seq}>
      <div class={undone_by ? "rollwire-undone" : undefined}>
        {roll && <Check roll={roll} />}
        {plain && <PlainDice roll={plain} />}
        {notices.map((notice, index) => (
          <p key={index}>{notice}</p>
        ))}
        {!roll && !plain && <p>{say("dice", { faces: entry.draws?.faces.join(", ") ?? "" })}</p>}
      </div>
      {entries.length > 1 && <small>{say("amended")}</small>}
      {undone_by && <small>{say("undone", { name: undone_by })}</small>}
    </div>
  );
}

function Check({ roll }: { roll: Card }) {
  const { catalogue } = useTable();
  const unexpected = roll.unexpected && catalogue.second_die[roll.unexpected];
  return (
    <>
      <div class={`rollwire-headline rollwire-${toneOf(roll.outcome)}`}>
        {roll.dice?.[0] && <b class="rollwire-die">{roll.dice[0]}</b>}
        <div>
          <div>{roll.primary}</div>
          {roll.outcome && <strong>{outcomeLabel(catalogue, roll.outcome)}</strong>}
        </div>
      </div>
      {roll.attempt && <em>{roll.attempt}</em>}
      <Workings roll={roll} />
      {unexpected && (
        <p>
          <b class="rollwire-die">{roll.dice?.[1]}</b> <strong>{unexpected.label}.</strong>{" "}
          {unexpected.meaning}
        </p>
      )}
      {roll.remarks?.map((remark, index) => (
        <small key={index}>{remark}</small>
      ))}
    </>
  );
}

function PlainDice({ roll }: { roll: PlainRoll }) {
  return (
    <>
      <div class="rollwire-headline">
        <div>
          <div>{roll.label}</div>
          <strong>
            {roll.formula} = {withMinus(roll.total ?? 0)}
          </strong>
        </div>
      </div>
      <p>
        {roll.dice?.map(({ face, counts }, index) => (
          <b key={index} class={`rollwire-die ${counts ? "" : "rollwire-undone"}`}>
            {face}
          </b>
        ))}
      </p>
    </>
  );
}
