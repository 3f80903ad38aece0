import { useEffect, useState } from "preact/hooks";
import { useAnswer, useTable } from "../connection/hooks";
import type { CreatureIn, ReadyHeroIn, Sheet, SheetIn } from "../generated/protocol";
import { Avatar } from "../kit/Face";
import { Fields } from "../kit/fields";
import { useFieldsOff, withoutFields } from "../kit/gameViews";
import { byName, NumberInput, Select, TextInput } from "../kit/inputs";
import { Problem } from "../kit/layout";
import { SheetForm } from "../sheet/SheetForm";
import { AbilityName, GearRows, type InputsProps } from "./inputs";

type PreparedSheet = CreatureIn | ReadyHeroIn;

/** A prepared NPC, a creature or a ready hero. */
export function FigureInputs({ value, onChange }: InputsProps<PreparedSheet>) {
  const { sheet, colour = "crimson", emblem = "swords" } = value;
  const change = (parts: Partial<SheetIn>) => onChange({ ...value, sheet: { ...sheet, ...parts } });
  const [wasBlank] = useState(!sheet.abilities?.length);
  return (
    <>
      <TextInput
        label="Name"
        required
        value={sheet.name}
        onChange={(name = "") => change({ name })}
      />
      {wasBlank && <Starters {...{ value, onChange }} />}
      <div class="row">
        <Avatar look={{ colour, emblem }} size={48} />
        <div class="grow">
          <Fields
            form={`sort:${value.sort}`}
            only={["folder", "colour", "emblem"]}
            {...{ value, onChange }}
          />
        </div>
      </div>
      <TextInput
        label={value.sort === "hero" ? "How to play them" : "Your note"}
        rows={2}
        value={value.note}
        onChange={(note) => onChange({ ...value, note })}
      />
      <SheetForm
        omit={["name"]}
        sheet={sheet}
        onChange={(next) => onChange({ ...value, sheet: next })}
      />
      <div class="fields">
        <AbilityName
          label="Defends with"
          among={sheet.abilities ?? []}
          value={sheet.defence}
          onChange={(defence) => change({ defence })}
        />
        <NumberInput
          label="Damage Capacity"
          low={0}
          value={sheet.derived?.damage_capacity}
          onChange={(damage_capacity) => change({ derived: { ...sheet.derived, damage_capacity } })}
        />
      </div>
      <GearRows
        legend="Gear"
        hasABody
        value={sheet.items ?? []}
        onChange={(items) => change({ items })}
      />
    </>
  );
}

/** Two ways to fill the form in: a typed line, or a character at the table. */
function Starters({ value, onChange }: InputsProps<PreparedSheet>) {
  const table = useTable();
  const [typed, setTyped] = useState<string>();
  const sheetOff = useFieldsOff("sheet").filter((field) => field !== "attributes");
  const { value: reading, refusal } = useAnswer(
    typed ? { type: "npc.read", abilities: typed } : undefined,
  );
  useEffect(() => {
    if (!reading) return;
    const { attributes, abilities, derived, notes } = reading.sheet;
    onChange({ ...value, sheet: { ...value.sheet, attributes, abilities, derived, notes } });
  }, [JSON.stringify(reading)]);
  async function copy(id: string | undefined) {
    const character = table.records.find("character", id);
    if (!character) return;
    const answer = await table.query<Sheet>({ type: "character.sheet", character: character.id });
    if (!answer.ok) return;
    const sheet = { ...withoutFields(answer.preview, sheetOff), damage: 0 };
    onChange({ ...value, colour: character.colour, emblem: character.emblem, sheet });
  }
  const characters = table.records.all("character");
  return (
    <fieldset class="group">
      <legend>Start from</legend>
      <TextInput
        label="Typed abilities"
        placeholder="PF 3, Sword 5, Dodge 3"
        rows={2}
        value={typed}
        onChange={setTyped}
      />
      {characters.length > 0 && (
        <Select
          label="A character at the table"
          blank="Pick one…"
          choices={byName(characters)}
          value={undefined}
          onChange={copy}
        />
      )}
      <Problem refusal={refusal} />
    </fieldset>
  );
}
