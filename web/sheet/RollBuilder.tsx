import { useEffect, useRef, useState } from "preact/hooks";
import { usePreview, useSender, useSignal, useTable } from "../connection/hooks";
import type { Draft } from "../connection/table";
import type { Character, Forecast, RollIn } from "../generated/protocol";
import { Fields } from "../kit/fields";
import type { RollProps } from "../kit/gameViews";
import { useFieldsOff, useGames, withoutFields } from "../kit/gameViews";
import { Select, TextInput } from "../kit/inputs";
import { Panel, Problem } from "../kit/layout";
import { Odds, percentOf } from "../kit/odds";
import { Slot } from "../kit/Slot";
import { choicesOf, signed } from "../kit/words";
import { Declaration } from "./Declaration";
import { afterRolling, withPrimary } from "./drafts";
import { ItemChoices } from "./items";
import { LastRoll } from "./LastRoll";
import { SavedRolls, SaveRoll } from "./SavedRolls";
import { Sources } from "./Sources";

/** A preview says so when the roll would only be begun, or would go to the GM first. */
interface Deferred {
  begun?: string;
  waiting?: string;
}

export function RollBuilder({ character }: { character: Character }) {
  const table = useTable();
  useSignal(table.drafted);
  const games = useGames();
  const stored = table.draft(character.id);
  // The GM may have turned a game off since the draft was filled in.
  const draft = withoutFields(stored, useFieldsOff("roll"));
  const { send, busy, refusal: sendRefusal, clear } = useSender();
  const [showsMore, setShowsMore] = useState(false);
  const visibility = draft.visibility ?? table.defaultVisibility();
  const roll: RollIn | undefined = draft.primary
    ? { ...draft, type: "roll", character: character.id, primary: draft.primary, visibility }
    : undefined;
  // The attempt's text does not affect the odds, so it is left out to spare a request on each
  // keystroke.
  const preview = usePreview<Forecast & Deferred>(roll && { ...roll, attempt: "" });
  const refusal = sendRefusal ?? preview.refusal;
  const forecast = preview.value?.odds && !withoutD10(draft) ? preview.value : undefined;
  const button = useFocusWhenWanted(character.id);
  // The odds for a new primary make the form longer, so it is scrolled back into view.
  useEffect(() => {
    const form = button.current?.form;
    if (!forecast || !form?.matches(":focus-within")) return;
    form.scrollIntoView({ block: "nearest" });
    if (button.current?.matches(":focus"))
      form.querySelector(".odds")?.scrollIntoView({ block: "nearest" });
  }, [forecast?.lines[0]?.label]);
  useEffect(clear, [stored, table.revision]);

  const setDraft = (next: Draft) => table.setDraft(character.id, next);
  const change = (parts: Draft) => setDraft({ ...table.draft(character.id), ...parts });
  const abilityOf = (id?: string) => table.records.find("ability", id);
  const primary = abilityOf(draft.primary);
  const abilities = [draft.primary, ...(draft.helpers ?? [])].flatMap((id) => abilityOf(id) ?? []);
  const props: RollProps = { character, draft, primary, abilities, refusal, change };

  async function submit(event: Event) {
    event.preventDefault();
    if (!roll) return;
    // The default is read again, since Foundry's visibility menu may have changed after the draw.
    const sent = await send({ ...roll, visibility: draft.visibility ?? table.defaultVisibility() });
    if (!sent || table.draft(character.id) !== stored) return;
    setDraft(sent.begun ? {} : afterRolling(games, draft));
    // Begun and waiting actions are listed at the top of the sheet, so scroll there.
    if (sent.begun || sent.waiting) button.current?.closest(".sheet")?.scrollIntoView();
  }

  return (
    <Panel
      title="Roll"
      actions={
        roll && (
          <>
            <SaveRoll character={character} draft={afterRolling(games, draft)} />
            <button type="button" class="small quiet" onClick={() => setDraft({})}>
              Clear
            </button>
          </>
        )
      }
    >
      <SavedRolls character={character} />
      <form class="stack" aria-label="Roll builder" onSubmit={submit}>
        <Sources
          {...{ character, draft }}
          onPrimary={(id) => setDraft(withPrimary(games, draft, id))}
          onHelpers={(helpers) => change({ helpers })}
        />
        <div class="fields circumstances">
          <TextInput
            label="What are you trying?"
            placeholder="Optional"
            value={draft.attempt}
            onChange={(attempt) => change({ attempt })}
          />
          <BandChoice {...props} />
          <Select
            label="Who sees it"
            choices={choicesOf(table.catalogue, "type:roll", "visibility")}
            value={visibility}
            onChange={(picked) => change({ visibility: picked as Draft["visibility"] })}
          />
        </div>
        <Declaration {...props} />
        <ItemChoices {...props} />
        <Slot name="rollChoices" with={props} />
        <details onToggle={(event) => setShowsMore(event.currentTarget.open)}>
          <summary class="muted">More choices</summary>
          {showsMore && <MoreChoices {...props} />}
        </details>
        {forecast && <Odds forecast={forecast} />}
        <Problem refusal={refusal} />
        <button
          ref={button}
          type="submit"
          class="primary roll"
          aria-busy={busy}
          data-chance={forecast && `${percentOf(forecast, "success")}% success`}
        >
          {verbFor(draft, preview.value)}
        </button>
      </form>
      <LastRoll character={character} />
    </Panel>
  );
}

function verbFor(draft: Draft, preview?: Deferred): string {
  if (preview?.begun) return "Begin";
  if (preview?.waiting) return "Ask the GM";
  return withoutD10(draft) ?? "Roll";
}

/** The button's label for a roll that is resolved without the d10. */
function withoutD10(draft: Draft): string | undefined {
  if (draft.ruling || draft.by_word) return "Rule on it";
  return draft.pool ? "Throw the pool" : undefined;
}

/**
 * Focuses the Roll button whenever this character's builder is opened, from an ability or from
 * Foundry.
 */
function useFocusWhenWanted(character: string) {
  const table = useTable();
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    function bringIntoView(wanted: string) {
      if (wanted !== character) return;
      button.current?.focus({ preventScroll: true });
      button.current?.form?.scrollIntoView({ block: "nearest" });
    }
    return table.sheetWanted.on((wanted) => requestAnimationFrame(() => bringIntoView(wanted)));
  }, [table, character]);
  return button;
}

function BandChoice({ draft, change }: RollProps) {
  const table = useTable();
  const values: Record<string, unknown> = table.one("roll_rules");
  const bands = choicesOf(table.catalogue, "type:roll", "band");
  return (
    <Select
      label="Difficulty"
      blank="Not named"
      choices={bands.map(({ value, label }) => ({
        value,
        label: `${label} (${signed(Number(values[value]))})`,
      }))}
      value={draft.band}
      onChange={(band) => change({ band: band as Draft["band"], difficulty: undefined })}
    />
  );
}

function MoreChoices(props: RollProps) {
  const { draft, change, refusal } = props;
  const only = useTable().isGm
    ? ["difficulty", "applicability", "grade_bonus", "ruling"]
    : ["by_word"];
  return (
    <div class="stack more">
      <Fields form="type:roll" only={only} value={draft} onChange={change} refusal={refusal} />
      <Slot name="rollExtras" with={props} />
    </div>
  );
}
