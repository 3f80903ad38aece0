import type { ComponentChildren } from "preact";
import type { Line } from "../generated/protocol";
import { Badge } from "./Badge";
import { signed } from "./words";

/** The lines that make up a number. */
export function Sum({ lines, total }: { lines: Line[]; total?: [string, ComponentChildren] }) {
  return (
    <dl class="sum">
      {lines.map((line, index) => (
        <div key={index}>
          <dt>
            {line.label} {line.hidden && <Badge tone="secret">hidden</Badge>}
          </dt>
          <dd>{signed(line.value)}</dd>
        </div>
      ))}
      {total && (
        <div class="total">
          <dt>{total[0]}</dt>
          <dd>{total[1]}</dd>
        </div>
      )}
    </dl>
  );
}
