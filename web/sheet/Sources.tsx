import { useTable } from "../connection/hooks";
import type { Draft } from "../connection/table";
import type { Character } from "../generated/protocol";
import { useAbilitiesOf, useGames, useRollSources } from "../kit/gameViews";
import { byNameAndLevel, Select } from "../kit/inputs";
import { withPrimary } from "./drafts";
import { itemsAtHand } from "./items";

interface Props {
  character: Character;
  draft: Draft;
  onPrimary(id?: string): void;
  onHelpers(ids: string[]): void;
}

/** A roll's primary and its two helpers. */
export function Sources({ character, draft, onPrimary, onHelpers }: Props) {
  const table = useTable();
  const { primary, helpers = [] } = draft;
  const owned = useAbilitiesOf()(character.id);
  const sources = [
    ...owned.filter(({ kind }) => kind !== "attribute"),
    ...owned.filter(({ kind }) => kind === "attribute"),
    ...itemsAtHand(table, character.id).map(({ id, name, plus }) => ({ id, name, level: plus })),
    ...useRollSources(character),
  ];
  const choices = byNameAndLevel(sources);
  // A roll from another client can name an ability rather than give its id.
  const idOf = (given?: string) =>
    sources.find(({ name }) => name.toLowerCase() === given?.toLowerCase())?.id ?? given;
  const [main, first, second] = [primary, ...helpers].map(idOf);
  const besides = (other?: string) =>
    choices.filter(({ value }) => value !== main && value !== other);
  const setHelpers = (...ids: (string | undefined)[]) => onHelpers(ids.flatMap((id) => id ?? []));
  return (
    <div class="fields sources">
      <Select label="Primary" required choices={choices} value={main} onChange={onPrimary} />
      <Select
        label="First helper"
        blank="None"
        choices={besides(second)}
        value={first}
        onChange={(id) => setHelpers(id, second)}
      />
      <Select
        label="Second helper"
        blank="None"
        choices={besides(first)}
        value={second}
        onChange={(id) => setHelpers(first, id)}
      />
    </div>
  );
}

/** The same, for the character's own draft. */
export function DraftSources({ character }: { character: Character }) {
  const table = useTable();
  const games = useGames();
  const draft = table.draft(character.id);
  return (
    <Sources
      {...{ character, draft }}
      onPrimary={(id) => table.setDraft(character.id, withPrimary(games, draft, id))}
      onHelpers={(helpers) => table.setDraft(character.id, { ...draft, helpers })}
    />
  );
}
