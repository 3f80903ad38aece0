import { useTable } from "../../connection/hooks";
import type { Entry } from "../../connection/wire";
import { Privacy } from "../../feed/RollCard";
import { plainOf } from "../../feed/words";
import { Act } from "../../kit/commands";
import { Badge } from "../../kit/layout";
import { signed, withMinus } from "../../kit/words";

export function PlainCard({ entry }: { entry: Entry }) {
  const roll = plainOf(entry);
  if (!roll) return null;
  const { formula, label, dice, plus, total, visibility } = roll;
  return (
    <div class="stack tight plain-roll">
      <p>
        <strong>{entry.reveals ? "Revealed" : entry.by}</strong> · {formula}{" "}
        {label && <em>{label} </em>}
        <Privacy of={visibility} />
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
          {(dice.length > 1 || !!plus) && <strong class="total">= {withMinus(total ?? 0)}</strong>}
        </p>
      ) : (
        <small>Only the GM sees how it fell.</small>
      )}
    </div>
  );
}

export function RevealButton({ entry }: { entry: Entry }) {
  const table = useTable();
  const { seq } = entry;
  const visibility = (entry.roll ?? plainOf(entry))?.visibility ?? "public";
  if (!table.isGm || visibility === "public") return null;
  if (table.records.find("revealed_roll", `revealed_roll-${entry.amends ?? seq}`))
    return <Badge>Revealed</Badge>;
  return (
    <Act class="quiet small" name={`Reveal entry ${seq}`} command={{ type: "roll.reveal", seq }}>
      Reveal
    </Act>
  );
}
