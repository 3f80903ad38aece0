import type { Action } from "../generated/protocol";
import { Badge } from "../kit/layout";
import { signed } from "../kit/words";
import { Deed, RollCard } from "./RollCard";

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
          {dice.map(({ face = 0, sides, counts }, index) =>
            counts ? (
              <span key={index} class="face" title={`d${sides}`}>
                {counts < 0 ? signed(-face) : face}
              </span>
            ) : (
              <s key={index} class="face" title={`d${sides}, dropped`}>
                {face}
              </s>
            ),
          )}
          {lines.map(({ value }, index) => (
            <span key={index}>{signed(value)}</span>
          ))}
          {dice.length + lines.length > 1 && <strong class="total">= {action.verdict}</strong>}
        </p>
      ) : (
        <small>{action.caveat}</small>
      )}
    </div>
  );
}
