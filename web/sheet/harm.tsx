import { useState } from "preact/hooks";
import { useAnswer, useTable } from "../connection/hooks";
import type { Character, Health } from "../generated/protocol";
import { Badge } from "../kit/Badge";
import { CommandButton } from "../kit/commands";
import { NumberInput } from "../kit/inputs";

const QUICK_AMOUNTS = [1, 2, 3, 4, 5];

export function useStanding(character: Character) {
  return useAnswer({ type: "derived.read", character: character.id }, character.id).value;
}

function inWords({ damage, left, capacity }: Health): string {
  return capacity === undefined ? `Damage ${damage}` : `Health ${left} of ${capacity}`;
}

function Wounds({ character }: { character: Character }) {
  const standing = useStanding(character);
  if (!standing?.damage && !standing?.down) return null;
  return (
    <Badge tone={standing.down ? "bad" : "warn"}>
      {inWords(standing.health)}
      {standing.down && ", down"}
    </Badge>
  );
}

interface RuleDownProps {
  character: string;
  down: boolean;
  class?: string;
  onDone(): void;
}

export function RuleDown({ character, down, ...button }: RuleDownProps) {
  return (
    <CommandButton command={{ type: "damage.down", character, down: !down }} {...button}>
      {down ? "Fights on" : "Is down"}
    </CommandButton>
  );
}

export function DamagePad({ character, close }: { character: Character; close(): void }) {
  const { isGm, status } = useTable();
  const standing = useStanding(character);
  const { damage = 0, down = false } = standing ?? {};
  const [other, setOther] = useState<number | undefined>(10);
  const fixed = { character: character.id };
  // The server tells the damage, so with the line down any amount may be wanted.
  const isUntold = !standing && status === "reconnecting";
  const mayHeal = isUntold || damage > 0;
  const healable = isUntold
    ? QUICK_AMOUNTS
    : [...QUICK_AMOUNTS.filter((amount) => amount < damage), damage];
  return (
    <div class="stack">
      <div class="row">
        <Wounds character={character} />
        {isGm && <RuleDown class="small" {...fixed} down={down} onDone={close} />}
      </div>
      <fieldset class="row">
        <legend>Takes</legend>
        {QUICK_AMOUNTS.map((amount) => (
          <CommandButton
            key={amount}
            name={`Takes ${amount}`}
            command={{ type: "damage.take", ...fixed, amount }}
            onDone={close}
          >
            {amount}
          </CommandButton>
        ))}
      </fieldset>
      {mayHeal && (
        <fieldset class="row">
          <legend>Heals</legend>
          {healable.map((amount) => (
            <CommandButton
              key={amount}
              name={amount === damage ? "Heals all" : `Heals ${amount}`}
              command={{ type: "damage.heal", ...fixed, amount }}
              onDone={close}
            >
              {amount === damage ? "All" : amount}
            </CommandButton>
          ))}
        </fieldset>
      )}
      <details>
        <summary class="muted">Another amount</summary>
        <div class="row bottom">
          <NumberInput label="Points" low={1} value={other} onChange={setOther} />
          <CommandButton command={{ type: "damage.take", ...fixed, amount: other }} onDone={close}>
            Takes it
          </CommandButton>
          {mayHeal && (
            <CommandButton
              command={{ type: "damage.heal", ...fixed, amount: other }}
              onDone={close}
            >
              Heals it
            </CommandButton>
          )}
        </div>
      </details>
    </div>
  );
}
