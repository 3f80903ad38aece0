/** Rolls that take one tap: those that the player has pinned, and the latest few. */

import { Dices, EyeOff, History, type IconNode, Pin, X } from "lucide";
import { useState } from "preact/hooks";
import { useAnswer, useSignal, useTable } from "../connection/hooks";
import type { Draft, Table } from "../connection/table";
import type { Character, RollIn, SavedRoll, Target } from "../generated/protocol";
import { CommandButton, CommandDialog } from "../kit/commands";
import { draggable } from "../kit/dragging";
import { shownFields, type Values } from "../kit/fields";
import { useFieldsOff, useRollSources } from "../kit/gameViews";
import { Icon } from "../kit/Icon";
import { Costs } from "../kit/odds";
import { planOf } from "./drafts";
import { partsOf, recentRolls, rememberTargets } from "./memory";
import { targetsInWords } from "./Targets";

const LONGEST_SUGGESTION = 40;

interface Props {
  character: Character;
  known: Target[];
}

type Price = Parameters<typeof Costs>[0];

export function QuickRolls(props: Props) {
  const table = useTable();
  useSignal(table.drafted);
  const [isTidying, setTidying] = useState(false);
  const off = useFieldsOff("roll");
  const pinned = table.records.all("saved_roll", props.character.id);
  // Without its choices from a game that is now off it would be another roll, so it is not offered.
  const usable = (roll: Draft) => !setsAny(table, roll, off);
  const recent = recentRolls(table, props.character.id).flatMap((draft) => {
    const parts = partsOf(draft).map((id) => table.records.withId(id) as Values | undefined);
    // An item keeps its id when it is handed over.
    const names = parts.map((part) => part?.character === props.character.id && part.name);
    const isPinned = pinned.some(({ roll }) => `${partsOf(roll)}` === `${partsOf(draft)}`);
    const isOffered = names.every(Boolean) && usable(draft) && !isPinned;
    return isOffered ? { name: names.join(" + "), draft } : [];
  });
  const offered = pinned.filter(({ roll }) => usable(roll));
  const drafts = [...offered.map(draftOf), ...recent.map(({ draft }) => draft)];
  const priceOf = useCosts(props, drafts);
  if (!pinned.length && !recent.length) return null;
  const title = [pinned.length && "Pinned", recent.length && "Recent"]
    .filter(Boolean)
    .join(" and ");
  return (
    <section class="stack tight saved" aria-label="One-tap rolls">
      <div class="row between group-heading">
        <h3 class="eyebrow">{title}</h3>
        {pinned.length > 0 && (
          <button type="button" class="small quiet" onClick={() => setTidying(!isTidying)}>
            {isTidying ? "Done" : "Unpin…"}
          </button>
        )}
      </div>
      <div class="row">
        {pinned.map((saved) =>
          isTidying ? (
            <CommandButton
              key={saved.id}
              class="chip bad"
              name={`Unpin ${saved.name}`}
              command={{ type: "roll.forget", saved: saved.id }}
            >
              <Icon of={X} /> {saved.name}
            </CommandButton>
          ) : (
            usable(saved.roll) && (
              <div key={saved.id} {...draggable(saved.name, saved.roll)}>
                <QuickRoll
                  {...props}
                  name={saved.name}
                  draft={draftOf(saved)}
                  price={priceOf(offered.indexOf(saved))}
                  icon={Dices}
                />
              </div>
            )
          ),
        )}
        {recent.map((each, index) => (
          <QuickRoll
            key={each.name}
            {...props}
            {...each}
            price={priceOf(offered.length + index)}
            icon={History}
          />
        ))}
      </div>
    </section>
  );
}

/** What each would take. One question serves them all, since there may be dozens. */
function useCosts({ character, known }: Props, drafts: Draft[]) {
  const table = useTable();
  const { id } = character;
  const sources = useRollSources(character);
  const rolls = drafts.map((draft) => planOf(table, id, draft, known, { sources }).roll as RollIn);
  const question = rolls.length
    ? ({ type: "roll.costs", character: id, rolls } as const)
    : undefined;
  const { value } = useAnswer(question, id);
  return (index: number): Price => ({ costs: value?.costs[index], refused: value?.refused[index] });
}

/** A stored roll spells out every field. Its defaults are no choice of the player's. */
function draftOf({ roll }: SavedRoll): Draft {
  return {
    ...roll,
    visibility: roll.visibility === "public" ? undefined : roll.visibility,
    ...(!roll.targets.length && { targets: undefined, harmless: roll.harmless || undefined }),
  };
}

function QuickRoll(props: Props & { name: string; draft: Draft; price: Price; icon: IconNode }) {
  const table = useTable();
  const sources = useRollSources(props.character);
  const plan = () => planOf(table, props.character.id, props.draft, props.known, { sources });
  const { request, targets, choices } = plan();
  const whom = targetsInWords(targets);
  const purpose = request ? "as asked" : whom && `at ${whom}`;
  return (
    <div class="quick-roll">
      <CommandButton
        class={request ? "chip accent" : "chip"}
        name={`Roll ${props.name} ${purpose}`.trim()}
        command={() => plan().roll as RollIn}
      >
        <Icon of={choices.visibility === "public" ? props.icon : EyeOff} />
        {props.name} {purpose && <small>{purpose}</small>}
      </CommandButton>
      <Costs {...props.price} />
    </div>
  );
}

/** Whether any of these fields has other than its default. */
function setsAny(table: Table, roll: Values, names: string[]): boolean {
  return shownFields(table, { form: "type:roll", only: names }).some((field) => {
    const value = roll[field.name ?? ""] ?? field.default;
    return JSON.stringify(value) !== JSON.stringify(field.default);
  });
}

/**
 * Pins the roll without the GM's own figures or what it takes from a request. A pin outlasts
 * its targets, so they are remembered for its ability instead, as if it had been rolled at them.
 */
export function PinRoll({ roll, answers }: { roll: RollIn; answers: boolean }) {
  const table = useTable();
  const { records } = table;
  const names = [roll.primary, ...(roll.helpers ?? [])].map(
    (id) => records.find("ability", id)?.name,
  );
  const abilities = names.filter(Boolean).join(" + ");
  // The helpers tell it from the plain roll's button, if a name has room for them.
  const suggested = abilities && abilities.length <= LONGEST_SUGGESTION ? abilities : names[0];
  // A name that is taken would replace that roll, so the suggested one never is.
  const taken = records.all("saved_roll", roll.character).map((saved) => saved.name);
  let name = suggested;
  for (let number = 2; name && taken.includes(name); number++) name = `${suggested} ${number}`;
  const { difficulty, applicability, grade_bonus, ruling, targets, ...kept } = roll;
  return (
    <CommandDialog
      label={
        <>
          <Icon of={Pin} /> Pin
        </>
      }
      title="Pin this roll"
      type="roll.save"
      fixed={{ roll: answers ? { ...kept, visibility: undefined } : kept }}
      initial={{ name }}
      submit="Pin it"
      preview
      onDone={() => targets?.length && rememberTargets(table, roll)}
    />
  );
}
