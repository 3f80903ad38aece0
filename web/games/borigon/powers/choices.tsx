/** The tray's choices for a power. */

import { useTable } from "../../../connection/hooks";
import type { Draft } from "../../../connection/table";
import type { PowerStanding } from "../../../generated/protocol";
import type { RollProps } from "../../../kit/gameViews";
import { Check, Checks, NumberInput, Select } from "../../../kit/inputs";
import { labelOf, signed, span } from "../../../kit/words";
import { OptionalItems } from "../../../sheet/items";
import { hungEffectDraft } from "./purposes";
import { usePower } from "./queries";

export function GuaranteeChoice({ primary, draft, change }: RollProps) {
  // Research cannot be guaranteed. A tick that is already there stays, so that it can be undone.
  if (primary?.kind !== "power" || (draft.research && !draft.guarantee)) return null;
  return (
    <Check
      label="Guarantee success"
      hint="Whatever the result falls short by is paid in detriment pips."
      value={draft.guarantee}
      onChange={(guarantee) => change({ guarantee })}
    />
  );
}

export function PowerChoices(props: RollProps) {
  const { draft, primary, change } = props;
  const power = usePower(draft.research ? undefined : primary);
  if (!power) return null;
  const { concentration, followers, next_step } = power;
  const { isHandiwork, inRite, casts } = purposeOf(draft, power);
  return (
    <>
      {next_step && !isHandiwork && (
        <Check
          label={`As the rite's next step: ${next_step.step.name}`}
          hint={next_step.carried && `${next_step.carried.name} takes one helper's place.`}
          value={inRite}
          onChange={(on) => change({ outside_rite: !on, step: undefined })}
        />
      )}
      <div class="fields">
        {concentration && (
          <NumberInput
            label="Concentration"
            hint={`+1 for each ${span(concentration).replace(/^1 /, "")} spent first`}
            low={0}
            placeholder="0"
            value={draft.concentration}
            onChange={(points) => change({ concentration: points })}
          />
        )}
        {casts && <SpellChoice {...props} power={power} />}
      </div>
      {followers.length > 0 && (
        <Checks
          label="Joined by"
          choices={followers.map(({ character, name, level, consents, why_not }) => ({
            value: character,
            label: why_not
              ? `${name} (not ready: ${why_not})`
              : `${name} ${signed(level)}${consents ? "" : " (has not lent it yet)"}`,
          }))}
          value={draft.joined_by}
          onChange={(joined_by) => change({ joined_by })}
        />
      )}
    </>
  );
}

/** A rite's step brings its own items. */
export function ItemsBesideTheRite(props: RollProps) {
  const { draft, primary } = props;
  const power = usePower(draft.research ? undefined : primary);
  const step = power && purposeOf(draft, power).inRite ? power.next_step?.step : undefined;
  return <OptionalItems {...props} calledFor={step?.items} />;
}

function purposeOf(draft: Draft, { next_step }: PowerStanding) {
  const isHandiwork = draft.improve || (draft.craft && !next_step?.casts);
  const inRite = next_step && !draft.outside_rite && !isHandiwork;
  const casts = !next_step || (inRite && next_step.casts);
  return { isHandiwork, inRite, casts };
}

function spellOf(draft: Draft, { spells }: PowerStanding) {
  return spells.find(({ name }) => name === draft.spell) ?? spells[0];
}

function SpellChoice({ draft, change, power }: RollProps & { power: PowerStanding }) {
  const spell = spellOf(draft, power);
  return spell ? (
    <Select
      label="Spell"
      choices={power.spells.map(({ name }) => ({ value: name, label: name }))}
      value={spell.name}
      // The first may go by the power's name, which a pinned roll would keep through a rename.
      onChange={(name) =>
        change({ spell: name === power.spells[0]?.name ? undefined : name, world: undefined })
      }
    />
  ) : null;
}

/** A spell's rarer choices. */
export function SpellExtras({ draft, primary, change }: RollProps) {
  const { catalogue } = useTable();
  const power = usePower(draft.research ? undefined : primary);
  if (!power?.worlds.length || !purposeOf(draft, power).casts) return null;
  const { worlds } = power;
  const spell = spellOf(draft, power);
  return (
    <>
      <Select
        label="World reached"
        choices={worlds.map(({ world, bonus }) => ({
          value: world,
          label: `${labelOf(catalogue, "type:roll", "world", world)} (${signed(bonus)} effect)`,
        }))}
        value={draft.world ?? spell?.world ?? worlds[0]?.world}
        onChange={(world) => change({ world })}
      />
      {!draft.hang && !draft.craft && (
        <div class="row">
          <button type="button" class="small" onClick={() => change(hungEffectDraft(spell?.name))}>
            Make the spell last
          </button>
        </div>
      )}
    </>
  );
}
