/** The parts of the tray between the sum and the odds. */

import { Check as Tick } from "lucide";
import { useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Draft } from "../connection/table";
import type { Target } from "../generated/protocol";
import { Chip } from "../kit/Chip";
import { Fields } from "../kit/fields";
import type { RollProps } from "../kit/gameViews";
import { type Choice, TextInput } from "../kit/inputs";
import { Slot } from "../kit/Slot";
import { choicesOf, labelOf, signed } from "../kit/words";
import { type Plan, unansweredRequests } from "./drafts";
import { ItemChoices } from "./items";
import { PinRoll } from "./QuickRolls";
import { DraftSources } from "./Sources";
import { Targets } from "./Targets";

interface Props extends RollProps {
  plan: Plan;
  known: Target[];
  /** Away from the sheet, the primary and helpers are chosen above. */
  offSheet?: boolean;
}

export function RollChoices(props: Props) {
  const table = useTable();
  const { character, draft, plan, known, change } = props;
  const [showsMore, setShowsMore] = useState(false);
  const [wantsTargets, setWantsTargets] = useState(false);
  const isFighting = table.isInTheFight(character.id);
  const canTarget = !plan.moot.includes("targets") && known.length > 0;
  const hasFoes = isFighting && known.some((each) => each.in_fight && each.is_foe && !each.down);
  const showsTargets = canTarget && (hasFoes || wantsTargets || plan.targets.length > 0);
  return (
    <>
      <Answering {...props} />
      {showsTargets && <Targets known={known} chosen={plan.targets} change={change} />}
      <div class="row">
        {canTarget && !showsTargets && <Chip onClick={() => setWantsTargets(true)}>Target</Chip>}
        {(isFighting || draft.aim) && !plan.moot.includes("aim") && (
          <Chip
            title="Takes a spare action"
            pressed={!!draft.aim}
            onClick={() => change({ aim: !draft.aim })}
          >
            Aim {signed(table.one("fight_rules").aim_bonus)}
          </Chip>
        )}
        {!plan.moot.includes("band") && <BandChoice {...props} />}
        {plan.moot.includes("visibility") ? (
          <Chip tone="secret">
            Seen by: {labelOf(table.catalogue, "type:roll", "visibility", draft.visibility)}
          </Chip>
        ) : (
          <ChipSelect
            label="Who sees it"
            choices={choicesOf(table.catalogue, "type:roll", "visibility")}
            value={draft.visibility}
            tone={draft.visibility === "public" ? "" : "secret"}
            onChange={(picked) => change({ visibility: picked as Draft["visibility"] })}
          />
        )}
        <button
          type="button"
          class="chip faint"
          aria-expanded={showsMore}
          onClick={() => setShowsMore(!showsMore)}
        >
          More
        </button>
      </div>
      {table.one("procedure_rules").gm_first && !table.isGm && (
        <TextInput
          label="Why these abilities?"
          placeholder="The GM reads this before the die is rolled"
          value={draft.reasons}
          onChange={(reasons) => change({ reasons })}
        />
      )}
      {showsMore && <MoreChoices {...props} isFighting={isFighting} />}
      <ItemChoices {...props} />
      <Slot name="rollChoices" with={props} />
    </>
  );
}

/** Which of the open requests this roll answers. */
function Answering({ character, plan, change }: Props) {
  const open = unansweredRequests(useTable(), character.id);
  if (!open.length) return null;
  return (
    <div class="row">
      {open.map(({ id, attempt, suggested, attacker }) => {
        const answers = id === plan.request?.id;
        return (
          <Chip
            key={id}
            icon={answers ? Tick : undefined}
            pressed={answers}
            onClick={() =>
              change(answers ? { request: undefined, unasked: true } : { request: id })
            }
          >
            {attacker
              ? attempt
              : ["Answer the GM", attempt || suggested].filter(Boolean).join(": ")}
          </Chip>
        );
      })}
    </div>
  );
}

interface ChipSelectProps {
  label: string;
  choices: Choice<string>[];
  value?: string;
  tone: string;
  onChange(value: string | undefined): void;
}

/** A chip as wide as its value, over which lies the browser's own list, unseen. */
function ChipSelect({ label, choices, value = "", tone, onChange }: ChipSelectProps) {
  return (
    <span class={`chip select ${tone}`}>
      <span aria-hidden="true">
        {value ? choices.find((each) => each.value === value)?.label : label}
      </span>
      <select
        aria-label={label}
        title={label}
        value={value}
        onChange={({ currentTarget }) => onChange(currentTarget.value || undefined)}
      >
        {choices.map((each) => (
          <option key={each.value} value={each.value}>
            {each.label}
          </option>
        ))}
      </select>
    </span>
  );
}

function BandChoice({ draft, change }: RollProps) {
  const table = useTable();
  const values: Record<string, unknown> = table.one("roll_rules");
  const bands = choicesOf(table.catalogue, "type:roll", "band").map(({ value, label }) => ({
    value,
    label: `${label} (${signed(Number(values[value]))})`,
  }));
  return (
    <ChipSelect
      label="Difficulty"
      choices={[{ value: "", label: "Not named" }, ...bands]}
      value={draft.band}
      tone={draft.band ? "accent" : ""}
      onChange={(band) => change({ band: band as Draft["band"] })}
    />
  );
}

function MoreChoices(props: Props & { isFighting: boolean }) {
  const { character, draft, plan, change, refusal } = props;
  const only = [
    "harmless",
    ...(props.isFighting ? ["called_shot", "unusual_helper"] : []),
    ...(useTable().isGm ? ["difficulty", "applicability", "grade_bonus", "ruling"] : ["by_word"]),
  ];
  return (
    <div class="stack">
      <div class="row bottom">
        <div class="grow">
          <TextInput
            label="What are you trying?"
            placeholder={plan.request?.attempt || "Optional"}
            value={draft.attempt}
            onChange={(attempt) => change({ attempt })}
          />
        </div>
        {plan.roll && <PinRoll roll={plan.roll} answers={!!plan.request} />}
      </div>
      {!props.offSheet && <DraftSources character={character} />}
      <Fields
        form="type:roll"
        {...{ only, refusal }}
        omit={plan.moot}
        value={draft}
        onChange={change}
      />
      <Slot name="rollExtras" with={props} />
    </div>
  );
}
