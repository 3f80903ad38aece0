import { useTable } from "../../../connection/hooks";
import type { Table } from "../../../connection/table";
import type {
  Ability,
  AddSpecialIn,
  Mechanic,
  Special,
  SpecialIn,
} from "../../../generated/protocol";
import { Badge } from "../../../kit/Badge";
import { CommandButton, CommandDialog, CommandForm } from "../../../kit/commands";
import { DialogButton } from "../../../kit/Dialog";
import { Fields } from "../../../kit/fields";
import type { AbilityProps } from "../../../kit/gameViews";
import { Select } from "../../../kit/inputs";
import { labelOf, signed } from "../../../kit/words";
import { abilityRef, recordOf, useNamesake } from "./queries";

const AMOUNT = ["amount", "by_level"];
const INPUTS: Record<Mechanic | "none", string[]> = {
  none: ["with_helper"],
  plus_as_primary: ["with_helper", ...AMOUNT],
  plus_as_helper: AMOUNT,
  plus_to_effect: [...AMOUNT, "as_helper"],
  stage_easier: ["with_helper", "as_helper"],
  easy_task: ["with_helper"],
  adds_pips: [],
  derived: ["quantity", ...AMOUNT],
  helps_magic: [],
  new_spell: ["spell", "intention"],
};

function SpecialInputs(props: { value?: SpecialIn; onChange(special: SpecialIn): void }) {
  const { value = { text: "" }, onChange } = props;
  const inputs = INPUTS[value.mechanic ?? "none"];
  function change(next: SpecialIn) {
    // A new mechanic hides the old one's inputs, so their values are dropped.
    const { text, mechanic, exceptional } = next;
    onChange(mechanic === value.mechanic ? next : { text, mechanic, exceptional });
  }
  return (
    <>
      <Fields form="Special" only={["text"]} value={value} onChange={change} />
      <Fields
        form="Special"
        only={["mechanic", ...inputs, "exceptional"]}
        value={value}
        onChange={change}
      />
    </>
  );
}

type SpecialDraft = Partial<Omit<AddSpecialIn, "type">>;

export function SpecialFields({
  value,
  change,
}: {
  value: SpecialDraft;
  change(parts: SpecialDraft): void;
}) {
  const isGraded = useTable().isGm && value.way === "research";
  const only = isGraded ? ["way", "needs_level"] : ["way"];
  return (
    <>
      <SpecialInputs value={value.special} onChange={(special) => change({ special })} />
      <Fields form="type:special.add" only={only} value={value} onChange={change} />
    </>
  );
}

export function SpecialButton({ ability }: { ability: Ability }) {
  const table = useTable();
  const { name } = ability;
  const levels = recordOf(table, "training", ability)?.open_levels ?? [];
  const label = levels.length ? "Take a special" : "Add a special";
  return (
    <DialogButton
      label={label}
      name={`${name}: ${label}`}
      class={levels.length ? "small primary" : "small"}
      title={`A special for ${name}`}
    >
      {(close) => <NewSpecial {...{ ability, levels, close }} />}
    </DialogButton>
  );
}

function NewSpecial(props: { ability: Ability; levels: number[]; close(): void }) {
  const { ability, levels, close } = props;
  const table = useTable();
  const ideas = useNamesake(ability)?.suggestions;
  return (
    <CommandForm
      type="special.add"
      keepsDraft
      fixed={abilityRef(ability)}
      only={[]}
      submit={table.isGm ? "Add it" : "Send to the GM"}
      preview
      onDone={close}
    >
      {(value, change) => (
        <>
          {levels.length ? (
            <div class="row">
              <p class="grow">
                {levels.length > 1
                  ? `Levels ${new Intl.ListFormat("en-GB").format(levels.map(String))} each let`
                  : `Reaching level ${levels[0]} lets`}{" "}
                {ability.name} do one more thing, for free.
              </p>
              <CommandButton
                class="small quiet"
                command={{ type: "special.pass", ...abilityRef(ability) }}
                onDone={close}
              >
                Pass it up
              </CommandButton>
            </div>
          ) : (
            <p class="muted">
              A special is one more thing that {ability.name} can do. Write one ahead for its next
              level, buy one, or research one.
            </p>
          )}
          {!!ideas?.length && (
            <Select
              label="Start from an example"
              blank="My own"
              choices={ideas.map(({ special }, value) => ({ value, label: special.text }))}
              value={ideas.findIndex(({ special }) => special.text === value.special?.text)}
              onChange={(index) => change(ideas[index ?? -1] ?? { special: undefined })}
            />
          )}
          <SpecialFields {...{ value, change }} />
        </>
      )}
    </CommandForm>
  );
}

function mechanicOf(table: Table, special: Special): string {
  const { mechanic, quantity, spell, with_helper } = special;
  const label = (field: string, value: unknown) =>
    labelOf(table.catalogue, "Special", field, value);
  const hasAmount = mechanic && INPUTS[mechanic].includes("amount");
  return [
    mechanic === "derived" ? label("quantity", quantity) : mechanic && label("mechanic", mechanic),
    special.as_helper && "as a helper",
    hasAmount && (special.by_level ? "+ its level" : signed(special.amount ?? 1)),
    spell,
    with_helper && `with ${with_helper}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function SpecialBadges({ special }: { special: Special }) {
  const table = useTable();
  return (
    <>
      {(special.mechanic || special.with_helper) && (
        <Badge tone="accent">{mechanicOf(table, special)}</Badge>
      )}{" "}
      {special.exceptional && <Badge tone="good">exceptional</Badge>}
    </>
  );
}

export function Specials({ ability, character }: AbilityProps) {
  const table = useTable();
  const training = recordOf(table, "training", ability);
  const ahead = training?.next_special ? [training.next_special, ...training.later_specials] : [];
  if (!ability.specials.length && !ahead.length) return null;
  return (
    <ul class="hp-list" aria-label={`Specials of ${ability.name}`}>
      {ability.specials.map(({ id = "", ...special }) => (
        <li key={id}>
          {special.text} <SpecialBadges special={special} />
          {table.isGm && (
            <>
              <CommandDialog
                label="Edit"
                class="small quiet"
                title={`A special of ${ability.name}`}
                type="special.change"
                fixed={{ ...abilityRef(ability), special: id }}
                initial={{ to: special }}
                only={[]}
                submit="Change"
              >
                {({ to }, change) => <SpecialInputs value={to} onChange={(to) => change({ to })} />}
              </CommandDialog>
              <CommandButton
                class="small quiet"
                confirm={`Remove this special? ${special.text}`}
                command={{ type: "special.change", ...abilityRef(ability), special: id }}
              >
                Remove
              </CommandButton>
            </>
          )}
        </li>
      ))}
      {ahead.map((special, index) => (
        <li key={index} class="muted">
          Written ahead: {special.text} <SpecialBadges special={special} />
          {table.controls(character) && (
            <CommandButton
              class="small quiet"
              confirm={`Drop this special? ${special.text}`}
              command={{ type: "special.drop", ...abilityRef(ability), text: special.text }}
            >
              Drop
            </CommandButton>
          )}
        </li>
      ))}
    </ul>
  );
}
