import type { IconNode } from "lucide";
import { h } from "preact";

/**
 * One of Lucide's icons, at the size and in the colour of the text. Import it by name, as in
 * `import { Shield } from "lucide"`: the build keeps only those that are imported.
 */
export function Icon({ of: strokes }: { of: IconNode }) {
  return (
    <svg class="glyph" viewBox="0 0 24 24" aria-hidden="true">
      {strokes.map(([tag, attributes]) => h(tag, attributes))}
    </svg>
  );
}
