/** A d10 that shows `face`, or a question mark for a die that this seat may not see. */
export function Die({ face }: { face?: number }) {
  return (
    <svg
      class={face === 10 ? "die ten" : "die"}
      viewBox="0 0 48 48"
      role="img"
      aria-label={face ? `d10: ${face}` : "Hidden d10"}
    >
      <path d="M24 2 46 20l-4 12-18 14L6 32 2 20z" />
      <path class="facet" d="M24 2 38 29l-14 9-14-9z" />
      <path class="edges" d="M10 29l-4 3m32-3 4 3M24 38v8" />
      <text x="24" y="31">
        {face ?? "?"}
      </text>
    </svg>
  );
}
