import { ShieldHalf } from "lucide";
import { useSender, useTable } from "../connection/hooks";
import type { Character } from "../generated/protocol";
import { Chip } from "../kit/Chip";
import { DialogButton } from "../kit/Dialog";
import { type SheetProps, useAbilitiesOf, useRollSources } from "../kit/gameViews";
import { Icon } from "../kit/Icon";
import { byNameAndLevel, Check, Select } from "../kit/inputs";
import { Problem } from "../kit/layout";
import { Slot } from "../kit/Slot";

/** The standing defence, which its owner taps to change. */
export function DefenceChip({ character, canAct }: SheetProps) {
  const table = useTable();
  const { ability, automatic } = table.one("defence", character.id);
  const name = table.records.find("ability", ability)?.name;
  const words = [name, !automatic && "ask me"].filter(Boolean).join(", ");
  const label = words ? `Defence: ${words}` : "No defence";
  if (!canAct) return name ? <Chip icon={ShieldHalf}>Defence: {name}</Chip> : null;
  const isExposed = !words && table.isInTheFight(character.id);
  return (
    <DialogButton
      class={isExposed ? "chip warn" : "chip"}
      title={`When ${character.name} is attacked`}
      label={
        <>
          <Icon of={ShieldHalf} />
          {label}
          {ability && <Slot name="defenceStatus" with={{ character, ability }} />}
        </>
      }
    >
      {(close) => <DefenceChoices {...{ character, close }} />}
    </DialogButton>
  );
}

export function DefenceChoices({ character, close }: { character: Character; close(): void }) {
  const table = useTable();
  const { send, refusal } = useSender();
  const { ability, automatic } = table.one("defence", character.id);
  const set = { type: "defence.set", character: character.id } as const;
  const borrowed = useRollSources(character).filter(({ id }) => id.startsWith("ability-"));
  const abilities = [...useAbilitiesOf()(character.id), ...borrowed];
  return (
    <div class="stack">
      <Select
        label="Defends with"
        hint="What it scores comes off the attack. Defending takes no action."
        blank="Nothing"
        choices={byNameAndLevel(abilities)}
        value={ability}
        onChange={(picked) => send({ ...set, ability: picked })}
      />
      <Check
        label="Ask me each time"
        hint="Otherwise it rolls by itself."
        value={!automatic}
        onChange={(asks) => send({ ...set, automatic: !asks })}
      />
      <Problem refusal={refusal} />
      <div class="row end">
        <button type="button" class="primary" onClick={close}>
          Done
        </button>
      </div>
    </div>
  );
}
