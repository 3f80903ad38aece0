/** Rolls whose result buys something: an item, more pips for one, or a hung effect. */

import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { useTable } from "../../../connection/hooks";
import type { Draft } from "../../../connection/table";
import type { Character, Item } from "../../../generated/protocol";
import { Correctable } from "../../../kit/correctable";
import { Fields } from "../../../kit/fields";
import type { RollProps } from "../../../kit/gameViews";
import { byName, Select } from "../../../kit/inputs";
import { counted } from "../../../kit/words";

const NO_PURPOSE: Draft = {
  craft: undefined,
  improve: undefined,
  kilograms: undefined,
  hang: undefined,
  story: undefined,
  hp_wanted: undefined,
};

export function hungEffectDraft(name = "Focus"): Draft {
  return { hang: { name, lasts: 3600 } };
}

// Each draft has all its required fields, so that the odds show at once.
const PURPOSES = {
  craft: { label: "Craft an item", draft: { craft: { name: "Item of quality" } } },
  hang: { label: "Hang an effect", draft: hungEffectDraft() },
};

function StartPurpose(props: { character: string; purpose: keyof typeof PURPOSES }) {
  const table = useTable();
  const { character } = props;
  const { label, draft } = PURPOSES[props.purpose];
  const start = () =>
    table.openRoll(character, {
      ...table.draft(character),
      ...NO_PURPOSE,
      step: undefined,
      ...draft,
    });
  return (
    <button type="button" class="small" onClick={start}>
      {label}
    </button>
  );
}

export function PurposeButtons({ character }: { character: Character }) {
  return (
    <>
      <StartPurpose character={character.id} purpose="craft" />
      <StartPurpose character={character.id} purpose="hang" />
    </>
  );
}

export function PurposeStarters({ character }: RollProps) {
  return (
    <div class="row">
      <PurposeButtons character={character} />
    </div>
  );
}

/** The pips that forging has put toward an item's next plus. */
export function ItemPips({ item }: { item: Item }) {
  return (
    <Correctable record={item} field="banked_pips" name={`${item.name}'s banked pips`}>
      {counted(item.banked_pips, "pip")} banked
    </Correctable>
  );
}

export function PurposeChoices(props: RollProps) {
  const table = useTable();
  const { character, draft, primary, refusal, change } = props;
  const { craft, hang } = draft;
  const addsPips =
    primary?.method?.forges || primary?.specials.some(({ mechanic }) => mechanic === "adds_pips");
  const items = table.records.all("item", character.id);
  return (
    <>
      {addsPips && !craft && !hang && items.length > 0 && (
        <Select
          label="Add pips to"
          blank="No item"
          choices={byName(items)}
          value={draft.improve}
          onChange={(improve) => change({ ...NO_PURPOSE, step: undefined, improve })}
        />
      )}
      {draft.improve && <PurposeGroup {...props} title="Forging" />}
      {craft && (
        <PurposeGroup {...props} title="Crafting: the result buys its plus">
          <Fields
            form="Craft"
            path="craft"
            refusal={refusal}
            value={craft}
            onChange={(next) => change({ craft: next })}
          />
        </PurposeGroup>
      )}
      {hang && (
        <PurposeGroup {...props} title="Hanging: the result buys its plus">
          <Fields
            form="Hang"
            path="hang"
            omit={["on", "kept_up_by"]}
            refusal={refusal}
            value={hang}
            onChange={(next) => change({ hang: next })}
          />
          <Upkeep {...props} hang={hang} />
        </PurposeGroup>
      )}
    </>
  );
}

function PurposeGroup(props: RollProps & { title: string; children?: ComponentChildren }) {
  const { draft, primary, refusal, change } = props;
  const isForging = draft.improve || primary?.method?.forges || primary?.method?.workshop.length;
  const only = [
    isForging && !draft.hang && "kilograms",
    (draft.guarantee || draft.hp_wanted) && "hp_wanted",
    (draft.hang ?? draft.craft)?.lasts && "story",
  ].filter((field) => typeof field === "string");
  return (
    <fieldset class="group">
      <legend>{props.title}</legend>
      {props.children}
      <Fields form="type:roll" only={only} value={draft} onChange={change} refusal={refusal} />
      <button type="button" class="small quiet" onClick={() => change(NO_PURPOSE)}>
        Just roll instead
      </button>
    </fieldset>
  );
}

function Upkeep(props: RollProps & { hang: NonNullable<Draft["hang"]> }) {
  const { character, draft, abilities, hang, change } = props;
  const characters = useTable().records.all("character");
  const others = characters.filter(({ id, approved }) => approved && id !== character.id);
  const helpers = abilities.filter(({ id }) => id !== draft.primary);
  const isStale = hang.kept_up_by && !helpers.some(({ id }) => id === hang.kept_up_by);
  useEffect(() => {
    if (isStale) change({ hang: { ...hang, kept_up_by: undefined } });
  });
  return (
    <div class="fields">
      <Select
        label="Kept up by"
        blank="The first helper"
        choices={byName(helpers)}
        value={hang.kept_up_by}
        onChange={(kept_up_by) => change({ hang: { ...hang, kept_up_by } })}
      />
      <Select
        label="Hung on"
        blank={character.name}
        choices={byName(others)}
        value={hang.on}
        onChange={(on) => change({ hang: { ...hang, on } })}
      />
    </div>
  );
}
