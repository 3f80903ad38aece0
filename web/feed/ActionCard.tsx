import type { Action, Face } from "../generated/protocol";
import { Badge } from "../kit/Badge";
import { Remarks } from "../kit/prose";
import { signed } from "../kit/words";
import { Deed, RollCard } from "./RollCard";
import { marksOn } from "./words";

/** Given the `seq` of its entry, the card has the GM's controls. */
export function ActionCard({ action, seq }: { action: Action; seq?: number }) {
  return action.outcome ? <RollCard action={action} seq={seq} /> : <DiceCard action={action} />;
}

/** Plain dice, which have a total and no outcome. */
function DiceCard({ action }: { action: Action }) {
  const { attempt, privacy, dice, lines = [] } = action;
  return (
    <div class="stack tight plain-roll">
      <p>
        <Deed action={action} /> {attempt && <em>{attempt} </em>}
        {privacy && <Badge tone="secret">{privacy}</Badge>}
      </p>
      {dice ? (
        <p class="row">
          {dice.map((die, index) => (
            <Thrown key={index} {...die} />
          ))}
          {lines.map(({ value }, index) => (
            <span key={index}>{signed(value)}</span>
          ))}
          {(dice.length + lines.length > 1 || dice[0]?.success !== undefined) && (
            <strong class="total">= {action.verdict}</strong>
          )}
        </p>
      ) : (
        <small>{action.caveat}</small>
      )}
      <Remarks of={action.remarks} />
    </div>
  );
}

function Thrown(die: Face) {
  const { face = 0, sides, counts, exploded, rerolled, success } = die;
  const fate = [
    exploded && "exploded",
    !counts && (rerolled ? "rerolled" : "dropped"),
    success && "a success",
  ];
  const Tag = counts ? "span" : "s";
  return (
    <Tag
      class={success ? "face hit" : "face"}
      title={[`d${sides}`, ...fate].filter(Boolean).join(", ")}
    >
      {counts < 0 ? signed(-face) : face}
      {marksOn(die)}
    </Tag>
  );
}
