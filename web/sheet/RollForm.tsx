import { Dices, Swords } from "lucide";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { usePreview, useSender, useSignal, useTable } from "../connection/hooks";
import type { Draft } from "../connection/table";
import type { Command, Entry } from "../connection/wire";
import type { Character, Forecast, RollIn, RollRequest, Target } from "../generated/protocol";
import {
  type RollProps,
  useFieldsOff,
  useGames,
  useRollSources,
  withoutFields,
} from "../kit/gameViews";
import { Icon } from "../kit/Icon";
import { Problem } from "../kit/layout";
import { Chance, Costs, Terms } from "../kit/odds";
import { type Plan, planOf, unansweredRequests } from "./drafts";
import { remember } from "./memory";
import { RollChoices } from "./RollChoices";
import { DraftSources } from "./Sources";
import { targetsInWords } from "./Targets";
import "./tray.css";

/** A preview says so when the roll would only be begun, or would go to the GM first. */
type Preview = Forecast & { begun?: string; waiting?: string };

export interface Sending {
  /** The command that carries the roll, if it is not sent as it is. */
  sendAs?(roll: RollIn): Command;
  onSent?(entry: Entry): void;
}

interface Props extends Sending {
  character: Character;
  /** From `useKnownTargets`. */
  known: Target[];
  /** With no list of abilities to tap, it offers its own. */
  offSheet?: boolean;
}

/** The character's draft: its sum, its choices, its odds and the button. Sending clears the draft. */
export function RollForm({ character, known, offSheet, onSent, sendAs = (roll) => roll }: Props) {
  const table = useTable();
  useSignal(table.drafted);
  const stored = table.draft(character.id);
  // The GM may have turned a game off since the draft was filled in.
  const chosen = withoutFields(stored, useFieldsOff("roll"));
  const sources = useRollSources(character);
  const plan = planOf(table, character.id, chosen, known, { sources });
  const { choices: draft, roll } = plan;
  const { send, busy, refusal: sendRefusal, clear } = useSender();
  // The attempt's text does not affect the odds, so it is left out to spare a request on each
  // keystroke.
  const preview = usePreview<Preview>(roll && sendAs({ ...roll, attempt: "" }));
  const refusal = sendRefusal ?? preview.refusal;
  const forecast = preview.value?.odds ? preview.value : undefined;
  const button = useRef<HTMLButtonElement>(null);
  // After a tap on the sheet, Enter rolls and Escape puts the tray away.
  useLayoutEffect(() => {
    if (!button.current?.form?.matches(":focus-within"))
      button.current?.focus({ preventScroll: true });
  }, [draft.primary, draft.helpers?.length]);
  useEffect(clear, [stored, table.revision]);
  useLastingPrivacy(character.id, plan.request);

  // A form hands back all that it was shown, of which only what differs is the player's choice.
  function change(parts: Draft) {
    const changed = Object.entries(parts).filter(
      ([field, value]) => value === undefined || value !== draft[field as keyof Draft],
    );
    table.setDraft(character.id, { ...table.draft(character.id), ...Object.fromEntries(changed) });
  }

  async function submit(event: Event) {
    event.preventDefault();
    // Planned again, since Foundry's visibility menu may have changed after the draw.
    const { roll } = planOf(table, character.id, chosen, known, { sources });
    if (!roll || busy) return;
    const markUnsent = table.markDraftSent(character.id);
    const entry = await send(sendAs(roll));
    if (!entry) return markUnsent();
    remember(table, chosen, roll);
    onSent?.(entry);
    table.setDraft(character.id, {});
  }

  const abilityOf = (id?: string) => table.records.find("ability", id);
  const abilities = [draft.primary, ...(draft.helpers ?? [])].flatMap((id) => abilityOf(id) ?? []);
  const primary = abilityOf(draft.primary);
  const props: RollProps = { character, draft, primary, abilities, refusal, change };
  const levels = abilities.map(({ name, level }) => ({ label: name, value: level }));
  const chosenTerms = useGames().flatMap((game) => game.chosenTerms?.(table, draft) ?? []);
  return (
    <form class="stack roll-form" aria-label="Roll" onSubmit={submit}>
      {offSheet && <DraftSources character={character} />}
      {roll ? (
        <Terms
          lines={forecast?.lines ?? [...levels, ...chosenTerms]}
          sources={1 + (draft.helpers?.length ?? 0)}
        />
      ) : (
        !offSheet && <strong>Tap the ability to roll.</strong>
      )}
      <RollChoices {...props} {...{ plan, known, offSheet }} />
      {roll && (
        <div class="stack tight roll-foot">
          <div class="roll-odds">
            {forecast && !withoutD10(draft) && <Chance forecast={forecast} />}
            <Costs costs={forecast?.costs} />
            <Problem refusal={refusal} />
          </div>
          <button
            ref={button}
            type="submit"
            class="primary large roll"
            aria-busy={busy}
            // The Enter that picked the ability may still be held down.
            onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
          >
            <Icon of={plan.targets.length && !draft.harmless ? Swords : Dices} />{" "}
            {verbFor(plan, preview.value)}
          </button>
        </div>
      )}
    </form>
  );
}

/** A roll that was to answer a private request stays private if the request ends first. */
function useLastingPrivacy(character: string, request?: RollRequest): void {
  const table = useTable();
  const answering = useRef(request);
  useLayoutEffect(() => {
    const was = answering.current;
    answering.current = request;
    if (!was || was.visibility === "public") return;
    const draft = table.draft(character);
    const isOpen = unansweredRequests(table, character).some(({ id }) => id === was.id);
    if (!isOpen && draft.primary)
      table.setDraft(character, { ...draft, visibility: was.visibility });
  });
}

function verbFor({ choices, targets }: Plan, preview?: Preview): string {
  const aimed =
    targets.length > 0 && `${choices.harmless ? "Use on" : "Attack"} ${targetsInWords(targets)}`;
  const instead = [
    preview?.begun && "Begin",
    preview?.waiting && "Ask the GM",
    preview?.declares && "Declare",
    withoutD10(choices),
  ].find(Boolean);
  return [instead, aimed].filter(Boolean).join(": ") || "Roll";
}

/** The button's label for a roll that is resolved without the d10. */
function withoutD10(draft: Draft): string | undefined {
  if (draft.ruling || draft.by_word) return "Rule on it";
  return draft.pool ? "Throw the pool" : undefined;
}
