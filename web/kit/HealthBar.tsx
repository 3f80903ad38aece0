import "./health.css";

const MOST_SEGMENTS = 12;
export const HEALTH_STEPS = 4;

type Props =
  | { left: number; of: number; bare?: boolean }
  /** For a seat that is told only a word. `step` runs from 0, for down, to `HEALTH_STEPS`. */
  | { word: string; step: number; bare?: boolean };

/** For someone with no Damage Capacity, of whom a bar would show a share that does not exist. */
export function DamageTaken({ damage }: { damage: number }) {
  return (
    <span class="health" role="img" aria-label={`Health: ${damage} damage`}>
      <span class="health-words">{damage} damage</span>
    </span>
  );
}

/** What is left of someone's health. A `bare` one says it only to a screen reader. */
export function HealthBar(props: Props) {
  const [left, whole, words] =
    "word" in props
      ? [props.step, HEALTH_STEPS, props.word]
      : [Math.max(props.left, 0), props.of, `${Math.max(props.left, 0)} of ${props.of}`];
  const share = whole > 0 ? left / whole : 0;
  const count = Math.min(Math.max(whole, 1), MOST_SEGMENTS);
  const filled = Math.ceil((left * count) / Math.max(whole, 1));
  return (
    <span
      class={`health ${share <= 1 / 3 ? "low" : ""}`}
      role="img"
      aria-label={`Health: ${words}`}
    >
      <span class="segments">
        {Array.from({ length: count }, (_, index) => (
          <span key={index} class={index < filled ? "filled" : undefined} />
        ))}
      </span>
      {!props.bare && <span class="health-words">{words}</span>}
    </span>
  );
}
