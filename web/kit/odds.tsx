import { useTable } from "../connection/hooks";
import type { Forecast, Outcome } from "../generated/protocol";
import { Remarks, Sum } from "./layout";
import { choicesOf, span, withMinusSign } from "./words";
import "./odds.css";

export function percentOf({ odds }: Forecast, outcome: Outcome): number {
  return Math.round(100 * (odds[outcome] ?? 0));
}

/** A roll's preview: its total, which opens into its lines, and the chance of each outcome. */
export function Odds({ forecast }: { forecast: Forecast }) {
  const outcomes = choicesOf(useTable().catalogue, "type:roll", "ruling")
    .map(({ value, label }) => ({
      value,
      label,
      percent: percentOf(forecast, value as Outcome),
    }))
    .filter(({ percent }) => percent);
  const time = forecast.seconds > 1 ? [`Takes ${span(forecast.seconds)}`] : [];
  return (
    <div class="stack tight odds">
      <details>
        <summary>
          <b>{withMinusSign(forecast.total)} − d10</b>{" "}
          <small>{forecast.lines.map((line) => line.label).join(", ")}</small>
        </summary>
        <Sum lines={forecast.lines} total={["Before the die", withMinusSign(forecast.total)]} />
        {forecast.effect_lines.length > 0 && (
          <>
            <small>Added to the effect, if it succeeds</small>
            <Sum lines={forecast.effect_lines} />
          </>
        )}
      </details>
      <div class="odds-bar" aria-hidden="true">
        {outcomes.map(({ value, percent }) => (
          <span key={value} class={`odds-${value}`} style={{ flexGrow: percent }} />
        ))}
      </div>
      <ul class="row" aria-label="Odds">
        {outcomes.map(({ value, label, percent }) => (
          <li key={value} class={`odds-${value}`}>
            {label} <b>{percent}%</b>
          </li>
        ))}
      </ul>
      <Remarks of={[...forecast.remarks, ...time]} />
    </div>
  );
}
