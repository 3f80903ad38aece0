import { useMemo, useRef, useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Attribute, SheetAbilityIn, SheetIn } from "../generated/protocol";
import { Fields } from "../kit/fields";
import { useFieldsOff, useGames } from "../kit/gameViews";
import { NumberInput, TextInput } from "../kit/inputs";
import { Slot } from "../kit/Slot";
import { choicesOf } from "../kit/words";
import { KindChoice } from "./KindChoice";

interface Props {
  sheet: SheetIn;
  /** Set when the sheet is that of a character at the table. */
  character?: string;
  /** Fields that the caller draws itself, or does without. */
  omit?: string[];
  onChange(sheet: SheetIn): void;
}

export function SheetForm({ sheet, character, omit = [], onChange }: Props) {
  const table = useTable();
  const { abilities = [], attributes = {} } = sheet;
  const change = (parts: Partial<SheetIn>) => onChange({ ...sheet, ...parts });
  const off = useFieldsOff("sheet");
  const funds = useGames().map((game) => game.startingFunds);
  const only = ["name", "nature", ...(character ? [] : funds)];
  return (
    <>
      <Fields form="Sheet" only={only} omit={[...off, ...omit]} value={sheet} onChange={onChange} />
      {!off.includes("attributes") && (
        <fieldset class="attribute-inputs">
          <legend class="unseen">Attributes</legend>
          {choicesOf(table.catalogue, "record:ability", "basis").map(({ value: code }) => (
            <NumberInput
              key={code}
              label={code}
              low={0}
              placeholder="0"
              value={attributes[code as Attribute]}
              onChange={(level) => change({ attributes: { ...attributes, [code]: level } })}
            />
          ))}
        </fieldset>
      )}
      {abilities.map((ability, index) => (
        <AbilityForm
          key={ability.id ?? index}
          {...{ ability, character }}
          number={index + 1}
          change={(parts) => change({ abilities: abilities.with(index, { ...ability, ...parts }) })}
          onRemove={() => change({ abilities: abilities.toSpliced(index, 1) })}
        />
      ))}
      <div class="row">
        <button
          type="button"
          onClick={() => change({ abilities: [...abilities, { name: "", kind: "skill" }] })}
        >
          Add an ability
        </button>
      </div>
      <TextInput
        label="Notes, one to a line"
        rows={2}
        value={sheet.notes?.join("\n")}
        onChange={(text) => change({ notes: text?.split("\n") })}
      />
    </>
  );
}

interface AbilityFormProps {
  ability: SheetAbilityIn;
  number: number;
  character?: string;
  change(parts: Partial<SheetAbilityIn>): void;
  onRemove(): void;
}

/** Drawn again only when its own ability changes, since a long sheet has hundreds of inputs. */
function AbilityForm(props: AbilityFormProps) {
  const { ability, number, character } = props;
  // The callbacks hold the whole sheet, so the inputs must call the newest.
  const latest = useRef(props);
  latest.current = props;
  return useMemo(
    () => (
      <AbilityInputs
        {...{ ability, number, character }}
        change={(parts) => latest.current.change(parts)}
        onRemove={() => latest.current.onRemove()}
      />
    ),
    [ability, number, character],
  );
}

function AbilityInputs({ ability, number, character, change, onRemove }: AbilityFormProps) {
  const off = useFieldsOff("ability");
  const [showsMore, setShowsMore] = useState(false);
  const hasSeveral = (ability.basis?.length ?? 0) > 1;
  const more = ["definition", "basis", ...(hasSeveral ? ["either"] : [])];
  return (
    <fieldset class="group">
      <legend>Ability {number}</legend>
      <div class="removable">
        <div class="fields grow">
          <TextInput
            label="Called"
            required
            value={ability.name}
            onChange={(name = "") => change({ name })}
          />
          <KindChoice label="Kind" kind={ability.kind} onChange={(kind) => change({ kind })} />
          {!off.includes("grade") && (
            <Fields form="SheetAbility" only={["grade"]} value={ability} onChange={change} />
          )}
          <NumberInput
            label="Level"
            low={0}
            placeholder="Starting"
            value={ability.level}
            onChange={(level) => change({ level })}
          />
        </div>
        <button
          type="button"
          class="quiet"
          aria-label={`Remove ability ${number}`}
          onClick={onRemove}
        >
          ✕
        </button>
      </div>
      <details onToggle={(event) => setShowsMore(event.currentTarget.open)}>
        <summary class="muted">
          {off.includes("basis") ? "Definition and more" : "Basis, definition and more"}
        </summary>
        {showsMore && (
          <div class="stack more">
            <Fields form="SheetAbility" only={more} omit={off} value={ability} onChange={change} />
            <Slot name="abilityTraits" with={{ ability, character, change }} />
          </div>
        )}
      </details>
    </fieldset>
  );
}
