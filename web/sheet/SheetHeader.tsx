import { Shield } from "lucide";
import type { ComponentChildren } from "preact";
import { useTable } from "../connection/hooks";
import type { Health } from "../generated/protocol";
import { Chip } from "../kit/Chip";
import { Correctable } from "../kit/correctable";
import { DialogButton } from "../kit/Dialog";
import { hueOf } from "../kit/Face";
import { FaceButton } from "../kit/FaceButton";
import type { SheetProps } from "../kit/gameViews";
import { HealthBar } from "../kit/HealthBar";
import { Slot } from "../kit/Slot";
import { labelOf } from "../kit/words";
import { DefenceChip } from "./DefenceChip";
import { DamagePad, useStanding } from "./harm";
import { Modifiers } from "./modifiers";
import { MoneyChip } from "./money";
import { TrueName } from "./TrueName";

/** `children` stand at the end of the name's line. */
export function SheetHeader({ children, ...props }: SheetProps & { children: ComponentChildren }) {
  const table = useTable();
  const { character, canAct } = props;
  const standing = useStanding(character);
  const owner = table.records.find("seat", character.owner);
  const harmTitle = `Damage or heal ${character.name}`;
  return (
    <header class={`sheet-header ${hueOf(table, character.id)}`}>
      <div class="who">
        <FaceButton character={character} size={58} />
        <div class="grow">
          <h2>
            <Correctable record={character} field="name" name="name" />
          </h2>
          <div class="health-line">
            {standing && <HealthLine health={standing.health} />}
            {canAct && (
              <DialogButton label="" name={harmTitle} title={harmTitle}>
                {(close) => <DamagePad {...{ character, close }} />}
              </DialogButton>
            )}
          </div>
        </div>
        {children}
      </div>
      <div class="row chips">
        {!character.approved && <Chip tone="warn">Not yet approved</Chip>}
        {standing?.down && <Chip tone="bad">Down</Chip>}
        <Modifiers {...props} />
        {!!standing?.armour && <Chip icon={Shield}>Armour {standing.armour}</Chip>}
        <DefenceChip {...props} />
        {/* In a fight the room goes to the abilities. The purse is still above the items. */}
        {!table.one("fight").round && <MoneyChip character={character} />}
        <Slot name="badges" with={props} />
        {character.nature !== "person" && (
          <Chip>{labelOf(table.catalogue, "record:character", "nature", character.nature)}</Chip>
        )}
        <TrueName of={character.id} />
        {owner ? (
          owner.id !== table.seatId && <small>played by {owner.name}</small>
        ) : (
          <Chip tone="secret">The GM's secret</Chip>
        )}
      </div>
    </header>
  );
}

function HealthLine({ health: { damage, capacity, left = 0 } }: { health: Health }) {
  if (capacity === undefined) return <small>{damage ? `${damage} damage taken` : "Unhurt"}</small>;
  return (
    <>
      <HealthBar left={left} of={capacity} /> <small>health</small>
    </>
  );
}
