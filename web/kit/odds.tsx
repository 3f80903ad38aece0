import { useTable } from "../connection/hooks";
import type { Forecast, Outcome } from "../generated/protocol";
import { Chip } from "./Chip";
import { Remarks } from "./prose";
import { Sum } from "./Sum";
import { choicesOf, signed, span, withMinusSign } from "./words";
import "./odds.css";

export function percent(share = 0): string {
  return `${Math.round(100 * share)}%`;
}

/** The terms of a roll's sum. The first `sources` of them are levels, which take no sign. */
export function Terms({ lines, sources }: { lines: Forecast["lines"]; sources: number }) {
  return (
    <ul class="row terms" aria-label="Sum">
      {lines.map(({ label, value, hidden }, index) => {
        const tone = value < 0 ? "bad" : "good";
        return (
          <li key={index}>
            {index < sources ? (
              <Chip>{`${label} ${withMinusSign(value)}`}</Chip>
            ) : (
              <Chip tone={hidden ? "secret" : tone}>{`${label} ${signed(value)}`}</Chip>
            )}
          </li>
        );
      })}
    </ul>
  );
}

/** A roll's total and its chance of success, which open into the chance of each outcome. */
export function Chance({ forecast }: { forecast: Forecast }) {
  const outcomes = choicesOf(useTable().catalogue, "type:roll", "ruling")
    .map((outcome) => ({ ...outcome, share: forecast.odds[outcome.value as Outcome] }))
    .filter(({ share }) => share);
  const time = forecast.seconds > 1 ? [`Takes ${span(forecast.seconds)}`] : [];
  const defence = forecast.before_defence ? ["Before any defence"] : [];
  const weapons = forecast.damage_lines?.map(({ label, value }) => `${label} ${signed(value)}`);
  const damage = weapons ? [`Damage on a hit: ${weapons.join(", ")}`] : [];
  return (
    <div class="stack tight odds">
      <details>
        <summary>
          <b class="total">{withMinusSign(forecast.total)} − d10</b>
          <span class="odds-bar" aria-hidden="true">
            {outcomes.map(({ value, share = 0 }) => (
              <span key={value} class={`odds-${value}`} style={{ flexGrow: 100 * share }} />
            ))}
          </span>
          <b>
            <span class="unseen">Success </span>
            {percent(forecast.odds.success)}
          </b>
        </summary>
        <ul class="row" aria-label="Odds">
          {outcomes.map(({ value, label, share }) => (
            <li key={value} class={`odds-${value}`}>
              {label} <b>{percent(share)}</b>
            </li>
          ))}
        </ul>
        {forecast.effect_lines.length > 0 && (
          <>
            <small>If it succeeds, these add to its effect: how strongly it works</small>
            <Sum lines={forecast.effect_lines} />
          </>
        )}
      </details>
      <Remarks of={[...defence, ...damage, ...forecast.remarks, ...time]} />
    </div>
  );
}

/** What the roll will take, if it goes ahead. */
export function Costs({ costs = [], refused }: { costs?: string[]; refused?: boolean }) {
  if (refused) return <p class="costs">Not ready</p>;
  if (!costs.length) return null;
  return (
    <p class="costs">
      <b>Costs</b>{" "}
      {costs.map((cost, index) => (
        <span key={index}>{index < costs.length - 1 ? `${cost}\u00a0· ` : cost}</span>
      ))}
    </p>
  );
}

/** A roll's whole preview. */
export function Odds({ forecast, sources = 1 }: { forecast: Forecast; sources?: number }) {
  return (
    <>
      <Terms lines={forecast.lines} sources={sources} />
      <Chance forecast={forecast} />
      <Costs costs={forecast.costs} />
    </>
  );
}
