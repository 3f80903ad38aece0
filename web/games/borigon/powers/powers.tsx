/** A power in the list of abilities: what it costs, its spells and its rite. */

import { useTable } from "../../../connection/hooks";
import type { Ability, PowerStanding } from "../../../generated/protocol";
import { Badge } from "../../../kit/Badge";
import { CommandButton } from "../../../kit/commands";
import type { AbilityProps } from "../../../kit/gameViews";
import { counted, signed, span } from "../../../kit/words";
import { usePower } from "./queries";
import { describeStep, StepButton } from "./rites";

export function PowerTypeBadge({ ability: { kind, style, power_type } }: AbilityProps) {
  const sort = style ? `${style} magic` : power_type;
  return kind === "power" && sort ? <Badge>{sort}</Badge> : null;
}

export function PowerDetails({ ability, canAct }: AbilityProps) {
  const power = usePower(ability);
  if (!power) return null;
  const { method } = ability;
  const facts = [
    power.pips ? `${counted(power.pips, "pip")} of detriment a use` : "no detriment",
    power.seconds && `takes ${span(power.seconds)}`,
    method?.modifier && `${signed(method.modifier)} to its own rolls`,
    method?.helpers.length && `helped freely by ${method.helpers.join(", ")}`,
    power.adds_pips && "adds pips to items",
    method?.workshop.length && `forges only with ${method.workshop.join(", ")}`,
  ];
  const spells = power.spells.map((spell) =>
    spell.intention ? `${spell.name} (${spell.intention})` : spell.name,
  );
  return (
    <>
      <p>
        <b>{power.sort}:</b> <span class="muted">{facts.filter(Boolean).join(" · ")}</span>
      </p>
      {spells.length > 0 && <p>Spells: {spells.join(", ")}</p>}
      <Steps ability={ability} power={power} canAct={canAct} />
      {canAct && <Lending ability={ability} leaders={power.leaders} />}
    </>
  );
}

function Steps(props: { ability: Ability; power: PowerStanding; canAct: boolean }) {
  const { ability, power, canAct } = props;
  const next = power.next_step?.index;
  if (next === undefined) return null;
  return (
    <ol class="rite-steps" aria-label={`Steps of ${ability.name}`}>
      {ability.method?.steps.map((step, index) => (
        <li key={index} aria-current={index === next ? "step" : undefined}>
          <div class="plussed">
            <div class="grow">
              {step.name} {index < next && <Badge tone="good">done</Badge>}
              <small>{describeStep(step)}</small>
            </div>
            {canAct && index === next && !power.awaits_the_gm && (
              <StepButton {...{ ability, index }} label={index ? "Go on" : "Begin the rite"} />
            )}
          </div>
        </li>
      ))}
    </ol>
  );
}

function Lending({ ability, leaders }: { ability: Ability; leaders: string[] }) {
  const table = useTable();
  const lend = { type: "power.lend", character: ability.character, ability: ability.id } as const;
  const lending = table.one("lending", ability.character);
  if (!leaders.length) return null;
  return (
    <div class="row">
      {leaders.map((leader) => {
        const name = table.records.find("character", leader)?.name;
        const isLent = lending.ability === ability.id && lending.leader === leader;
        return (
          <CommandButton key={leader} class="small" command={isLent ? lend : { ...lend, leader }}>
            {isLent ? `Take back from ${name}` : `Lend to ${name} for one act`}
          </CommandButton>
        );
      })}
    </div>
  );
}
