import { useTable } from "../connection/hooks";
import type { Action, Line, Visibility } from "../generated/protocol";
import { Badge } from "../kit/Badge";
import { Face, hueOf } from "../kit/Face";
import { Remarks } from "../kit/prose";
import { Sum } from "../kit/Sum";
import { signed, term, withMinusSign } from "../kit/words";
import { Contests, Defences } from "./Contests";
import { Die } from "./Die";
import { useIsLanding } from "./landing";
import { toneForParty } from "./sides";
import "./roll.css";

/** A roll that has an outcome, with as much as this seat was sent. It opens into its sum. */
export function RollCard({ action, seq }: { action: Action; seq?: number }) {
  const table = useTable();
  const { twist } = action;
  const against = action.against?.map((each) => ({
    ...each,
    tone: toneForParty(table, action, each.tone),
  }));
  return (
    <div class="roll-card stack tight">
      <details>
        <summary>
          <RollHeadline action={action} />
        </summary>
        <Workings action={action} seq={seq} />
      </details>
      {twist && (
        <p class="second-die accent">
          <Die face={twist.face} />
          <span>
            <strong>{twist.label}.</strong> {twist.meaning}
          </span>
        </p>
      )}
      <Remarks of={action.remarks} />
      {against && <Contests against={against} seq={seq} />}
    </div>
  );
}

export function RollHeadline({ action }: { action: Action }) {
  const { dice, result, effect } = action;
  const table = useTable();
  const hue = hueOf(table, action.character);
  const landing = useIsLanding(action) ? "landing" : "";
  return (
    <span class={`headline ${toneForParty(table, action)} ${hue} ${landing}`}>
      {action.character && <Face of={action.character} />}
      <span class="what">
        <Deed action={action} />
        {action.attempt && <em>{action.attempt}</em>}
        {!dice && <small>Ruled with no d10</small>}
        {result !== undefined && (
          <small class="arithmetic">{arithmetic(termsOf(action), result)}</small>
        )}
        {action.before_defence !== undefined && (
          <small class="arithmetic">
            {arithmetic(termsOf(action), action.before_defence)} before the defence
          </small>
        )}
        {effect && <small>Effect {withMinusSign(effect.total)}: how strongly it works</small>}
        {(action.privacy || (action.secret_sum && !action.against)) && (
          <span>
            <Badge tone="secret">{action.privacy ?? "players do not see the sum"}</Badge>
          </span>
        )}
      </span>
      {dice?.map(({ face }, index) => (
        <Die key={index} face={face} />
      ))}
      <span class="verdict">
        {result !== undefined && <b class="result">{result ? signed(result) : 0}</b>}
        <strong>{action.outcome}</strong>
      </span>
    </span>
  );
}

export function Deed({ action: { who, what, headline, against = [] } }: { action: Action }) {
  if (headline) {
    const defence = against.length === 1 && against[0]?.defence;
    return (
      <>
        <strong class="deed">{headline}</strong>
        {against.length > 0 && (
          <small>{[what, defence && `against ${defence}`].filter(Boolean).join(", ")}</small>
        )}
      </>
    );
  }
  return <strong class="deed">{what ? `${who} rolls ${what}` : who}</strong>;
}

export function VisibilityBadge({ of: visibility }: { of: Visibility }) {
  if (visibility === "public") return null;
  return <Badge tone="secret">{visibility === "blind" ? "blind" : "private"}</Badge>;
}

function Workings({ action, seq }: { action: Action; seq?: number }) {
  const { result, effect, caveat } = action;
  const terms = termsOf(action);
  return (
    <div class="workings stack tight">
      {terms.length > 0 && (
        <Sum
          lines={terms}
          total={result === undefined ? undefined : ["Result", withMinusSign(result)]}
        />
      )}
      {caveat && <small>{caveat}</small>}
      {action.against && <Defences against={action.against} seq={seq} />}
      {effect && <Sum lines={effect.lines} total={["Effect", withMinusSign(effect.total)]} />}
    </div>
  );
}

function termsOf({ lines, dice = [] }: Action): Line[] {
  const thrown = dice.flatMap(({ sides, face, counts }) =>
    face ? [{ label: `d${sides}`, value: face * counts }] : [],
  );
  return lines ? [...lines, ...thrown] : [];
}

function arithmetic(lines: Line[], result: number): string {
  const terms = lines.map(({ value }, place) => term(value, place));
  return `${terms.join(" ")} =\u00a0${withMinusSign(result)}`;
}
