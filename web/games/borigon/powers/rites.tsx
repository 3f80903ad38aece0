import { useTable } from "../../../connection/hooks";
import type { Ability, Rite, RiteStep } from "../../../generated/protocol";
import { Meter } from "../../../kit/Badge";
import { CommandButton } from "../../../kit/commands";
import type { SheetProps } from "../../../kit/gameViews";
import { signed, span } from "../../../kit/words";
import { usePower } from "./queries";

export function RitePrompts({ character, canAct }: SheetProps) {
  const rites = useTable().records.all("rite", character.id);
  return (
    <>
      {rites.map((rite) => (
        <RitePrompt key={rite.id} rite={rite} canAct={canAct} />
      ))}
    </>
  );
}

function RitePrompt({ rite, canAct }: { rite: Rite; canAct: boolean }) {
  const table = useTable();
  const ability = table.records.find("ability", rite.ability);
  const power = usePower(ability);
  if (!ability || !power?.under_way || !power.next_step) return null;
  const { character, name } = ability;
  const { index, step, carried, wait } = power.next_step;
  const isBegun = table.records.all("begun", character).some(({ label }) => label === name);
  const isIdle = !isBegun && !power.awaits_the_gm;
  const facts = [
    power.awaits_the_gm && "Rolled: the GM has yet to say how it went",
    isIdle && wait > 0 && `Its hour comes in ${span(wait)}`,
    carried && `${carried.name}: ${signed(carried.level)}`,
    rite.due !== undefined && !isBegun && `Begin within ${span(rite.due - table.one("clock").now)}`,
  ];
  return (
    <section class="rite stack tight" aria-label={`${name}, under way`}>
      <div class="plussed">
        <div class="grow">
          <strong>{name}</strong> · {power.awaits_the_gm ? "now" : "next"}: {step.name}
          <small>{facts.filter(Boolean).join(" · ")}</small>
        </div>
        {canAct && isIdle && (
          <>
            {wait === 0 && <StepButton ability={ability} index={index} label="Next step" />}
            {wait > 0 && table.isGm && (
              <CommandButton class="small" command={{ type: "clock.advance", seconds: wait }}>
                Let {span(wait)} pass
              </CommandButton>
            )}
            <CommandButton
              class="small quiet"
              confirm={`Break off ${name}?`}
              command={{ type: "rite.abandon", character, ability: ability.id }}
            >
              Break off
            </CommandButton>
          </>
        )}
      </div>
      <Meter label={`${name}: steps done`} value={index} max={ability.method?.steps.length ?? 0} />
    </section>
  );
}

export function StepButton(props: { ability: Ability; index: number; label: string }) {
  const table = useTable();
  const { character, id } = props.ability;
  const open = () => table.openRoll(character, { primary: id, step: props.index + 1 });
  return (
    <button type="button" class="small primary" onClick={open}>
      {props.label}
    </button>
  );
}

export function describeStep(step: RiteStep): string {
  const facts = [
    step.seconds && span(step.seconds),
    step.modifier && signed(step.modifier),
    step.items.join(", "),
    step.helpers.length && `helped by ${step.helpers.join(" or ")}`,
    step.similar && `or by any skill of ${step.similar}`,
    step.hour !== undefined && `in the hour from ${String(step.hour).padStart(2, "0")}:00`,
    step.carries && "carries the last result",
    step.deadline && `within ${span(step.deadline)} of the last`,
    step.free && "no detriment",
    step.casts && "the spell",
    step.makes && `makes ${step.makes}`,
    step.used_up && "which the rite uses up",
  ];
  return facts.filter(Boolean).join(" · ");
}
