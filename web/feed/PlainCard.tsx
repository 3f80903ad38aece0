import type { Entry } from "../connection/wire";
import { signed, withMinusSign } from "../kit/words";
import { VisibilityBadge } from "./RollCard";
import { plainRollOf } from "./words";

export function PlainCard({ entry }: { entry: Entry }) {
  const roll = plainRollOf(entry);
  if (!roll) return null;
  const { formula, label, dice, plus, total, visibility } = roll;
  return (
    <div class="stack tight plain-roll">
      <p>
        <strong>{entry.reveals ? "Revealed" : entry.by}</strong> · {formula}{" "}
        {label && <em>{label} </em>}
        <VisibilityBadge of={visibility} />
      </p>
      {dice ? (
        <p class="row">
          {dice.map(({ face, sides, counts }, index) =>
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
          {!!plus && <span>{signed(plus)}</span>}
          {(dice.length > 1 || !!plus) && (
            <strong class="total">= {withMinusSign(total ?? 0)}</strong>
          )}
        </p>
      ) : (
        <small>Only the GM sees how it fell.</small>
      )}
    </div>
  );
}
