import { useAnswer, useTable } from "../../connection/hooks";
import { Act, CommandDialog } from "../../kit/commands";
import { Correctable } from "../../kit/correctable";
import { Badge, Meter, Panel, Sum } from "../../kit/layout";
import type { SheetProps } from "../feature";

export function Wounds({ character }: SheetProps) {
  const { damage } = useTable().one("vitals", character.id);
  const standing = useAnswer(
    damage ? { type: "derived.read", character: character.id } : undefined,
  ).value;
  if (!standing) return null;
  return (
    <Badge tone={standing.down ? "bad" : "warn"}>
      Damage {damage}
      {standing.capacity !== undefined && ` of ${standing.capacity}`}
    </Badge>
  );
}

export function Damage({ character, canAct }: SheetProps) {
  const { damage } = useTable().one("vitals", character.id);
  const { id, name } = character;
  if (!canAct) return null;
  const buttons = (type: "damage.take" | "damage.heal", verb: string, label: string) => (
    <span class="hp-pair">
      <Act class="small" name={`${label}: ${name}`} command={{ type, character: id }}>
        {label}
      </Act>
      <CommandDialog
        label="…"
        class="small"
        name={`${verb} more: ${name}`}
        title={`${verb}: ${name}`}
        type={type}
        fixed={{ character: id }}
        submit={verb}
        preview
      />
    </span>
  );
  return (
    <span class="row">
      {buttons("damage.take", "Damage", "+1 damage")}
      {damage > 0 && buttons("damage.heal", "Heal", "Heal 1")}
    </span>
  );
}

export function DerivedPanel(props: SheetProps) {
  const { character } = props;
  const vitals = useTable().one("vitals", character.id);
  const standing = useAnswer({ type: "derived.read", character: character.id }).value;
  if (!standing) return null;
  const { damage, capacity, down } = standing;
  return (
    <Panel title="Derived quantities">
      <div class="hp-derived">
        {standing.quantities.map(({ quantity, label, value, lines }) => (
          <details key={quantity}>
            <summary>
              {label} <b>{value ?? "–"}</b>
            </summary>
            <Sum lines={lines} />
            <small>
              Entered value{" "}
              <Correctable record={vitals} field={quantity} name={label}>
                {vitals[quantity] ?? "blank"}
              </Correctable>
            </small>
          </details>
        ))}
      </div>
      <div class="row">
        <p class="grow">
          Damage <Correctable record={vitals} field="damage" name="damage" />
          {capacity !== undefined && ` of ${capacity}`}
        </p>
        <Damage {...props} />
      </div>
      {capacity !== undefined && damage > 0 && (
        <Meter label="Damage" value={damage} max={capacity} tone={down ? "bad" : "warn"} />
      )}
    </Panel>
  );
}
