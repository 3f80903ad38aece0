/** A d10 that shows `face`, or a question mark for a die that this seat may not see. */
export function Die({ face }: { face?: number }) {
  return (
    <svg
      class="die"
      viewBox="0 0 48 48"
      role="img"
      aria-label={face ? `d10: ${face}` : "Hidden d10"}
    >
      <path d="M24 2 46 20v10L24 46 2 30V20z" />
      <path class="facet" d="M24 2 41 30l-17 9-17-9z" />
      <text x="24" y="31">
        {face ?? "?"}
      </text>
    </svg>
  );
}
