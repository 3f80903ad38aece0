import { useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import type { Line, ShownRoll, Visibility } from "../generated/protocol";
import { Badge, Remarks, Sum } from "../kit/layout";
import { signed, withMinusSign } from "../kit/words";
import { Die } from "./Die";
import { outcomeLabel, outcomeTone } from "./words";
import "./roll.css";

/** A roll, with as much as this seat was sent. It opens into its sum. */
export function RollCard({ roll, open }: { roll: ShownRoll; open?: boolean }) {
  const { catalogue } = useTable();
  const unexpected = roll.unexpected && catalogue.second_die[roll.unexpected];
  return (
    <div class="roll-card stack tight">
      <details open={open}>
        <summary>
          <RollHeadline roll={roll} />
        </summary>
        <Workings roll={roll} />
      </details>
      {unexpected && (
        <p class="second-die accent">
          <Die face={roll.dice?.[1]} />
          <span>
            <strong>{unexpected.label}.</strong> {unexpected.meaning}
          </span>
        </p>
      )}
      <Remarks of={roll.remarks} />
    </div>
  );
}

export function RollHeadline({ roll }: { roll: ShownRoll }) {
  const table = useTable();
  const { catalogue } = table;
  const lines = linesOf(roll);
  return (
    <span class={`headline ${outcomeTone(roll.outcome)}`}>
      {!isRuled(roll) && <Die face={roll.dice?.[0]} />}
      <span class="what">
        <span>
          <strong>{roll.name}</strong>
          {roll.primary && ` · ${roll.primary}`}
        </span>
        {roll.attempt && <em>{roll.attempt}</em>}
        {isRuled(roll) && <small>Ruled with no d10</small>}
        {roll.result !== undefined && (
          <small class="arithmetic">{arithmetic(lines, roll.result)}</small>
        )}
      </span>
      <span class="verdict">
        <strong>{roll.outcome ? outcomeLabel(catalogue, roll.outcome) : "Unseen"}</strong>
        {roll.effect !== undefined && <small>Effect {withMinusSign(roll.effect)}</small>}
        <VisibilityBadge of={roll.visibility} />
        {hasSecretSum(table, roll) && (
          <Badge tone="secret" title="Players get the die and the outcome">
            secret sum
          </Badge>
        )}
      </span>
    </span>
  );
}

export function VisibilityBadge({ of: visibility }: { of: Visibility }) {
  if (visibility === "public") return null;
  return <Badge tone="secret">{visibility === "blind" ? "blind" : "private"}</Badge>;
}

function Workings({ roll }: { roll: ShownRoll }) {
  const { result, effect, effect_lines = [] } = roll;
  const lines = linesOf(roll);
  return (
    <div class="workings stack tight">
      {lines.length > 0 && (
        <Sum
          lines={lines}
          total={result === undefined ? undefined : ["Result", withMinusSign(result)]}
        />
      )}
      {result === undefined && <small>{whyNoResult(roll)}</small>}
      {effect !== undefined && (
        <Sum
          lines={[
            ...(result === undefined ? [] : [{ label: "Result", value: result }]),
            ...effect_lines,
          ]}
          total={["Effect", withMinusSign(effect)]}
        />
      )}
    </div>
  );
}

/**
 * Whether players see a public roll without its sum. That is so if it has a hidden line or its
 * character has no owner, and only the GM is sent either.
 */
function hasSecretSum({ records }: Table, roll: ShownRoll): boolean {
  if (roll.visibility !== "public" || roll.result === undefined) return false;
  const character = records.find("character", roll.character);
  return Boolean((character && !character.owner) || roll.lines?.some((line) => line.hidden));
}

function isRuled(roll: ShownRoll): boolean {
  return Boolean(roll.outcome) && !roll.dice?.length;
}

function linesOf({ lines, dice }: ShownRoll): Line[] {
  const face = dice?.[0];
  return lines && face ? [...lines, { label: "d10", value: -face }] : (lines ?? []);
}

function arithmetic(lines: Line[], result: number): string {
  // A no-break space keeps each sign on the same line as its number.
  const terms = lines.map(({ value }, index) =>
    index ? signed(value).replace(/^./, "$&\u00a0") : withMinusSign(value),
  );
  return `${terms.join(" ")} =\u00a0${withMinusSign(result)}`;
}

function whyNoResult(roll: ShownRoll): string {
  if (isRuled(roll)) return "No d10 was rolled, so there is no sum.";
  if (!roll.outcome) return "Only the GM sees the die and how it came out.";
  return roll.lines ? "Only the GM sees the rest of this sum." : "Only the GM sees this sum.";
}
