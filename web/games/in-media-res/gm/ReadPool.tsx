import { useState } from "preact/hooks";
import type { QueueItem } from "../../../generated/protocol";
import { CommandButton } from "../../../kit/commands";
import { NumberInput } from "../../../kit/inputs";

/** In the GM's queue: the GM reads a dice pool, and enters its outcome and fumble dice. */
export function ReadPool({ waiting }: { waiting: QueueItem }) {
  const [fumbles, setFumbles] = useState<number>();
  const changes = { fumbles: fumbles ?? 0 };
  return (
    <div class="row reading">
      <NumberInput
        label="Fumble dice"
        low={0}
        placeholder="0"
        value={fumbles}
        onChange={setFumbles}
      />
      {waiting.choices?.map(({ label }, choice) => (
        <CommandButton
          key={label}
          command={{ type: "queue.accept", item: waiting.id, choice, changes }}
        >
          {label}
        </CommandButton>
      ))}
    </div>
  );
}
