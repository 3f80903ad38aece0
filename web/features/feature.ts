import type { ComponentType } from "preact";
import type { Draft, Table } from "../connection/table";
import type { Entry, Refusal } from "../connection/wire";
import type { Ability, Character, Game, QueueItem, SheetAbilityIn } from "../generated/protocol";

export interface SheetProps {
  character: Character;
  /** True for its owner and the GM, once it is approved. Everyone else only reads. */
  canAct: boolean;
}

export interface AbilityProps extends SheetProps {
  ability: Ability;
}

export interface RollProps {
  character: Character;
  draft: Draft;
  /** Undefined while there is no primary, or when it is not an ability. */
  primary?: Ability;
  /** The primary and the helpers, as far as they are abilities. */
  abilities: Ability[];
  refusal?: Refusal;
  change(parts: Draft): void;
}

export interface TraitProps {
  ability: SheetAbilityIn;
  character?: string;
  change(parts: Partial<SheetAbilityIn>): void;
}

/** The places in the shared views where a feature can draw, and what it is given there. */
export interface Slots {
  /** Small facts under a character's name, on the sheet and in the GM's party list. */
  badges: SheetProps;
  /** Whatever needs an answer now, above the roll builder. */
  prompts: SheetProps;
  /** Panels of the sheet's Play tab. One with nothing to show or do draws nothing. */
  play: SheetProps;
  /** Panels of the sheet's Grow tab. Here `canAct` is also true before approval. */
  grow: SheetProps;
  /** Buttons in the heading of the list of abilities. */
  abilityAdders: SheetProps;
  /** Badges on an ability's row. Drawn for every row, so keep it light. */
  abilityStatus: AbilityProps;
  /** Under an ability's row, at its full width. Drawn for every row too. */
  abilityFooter: AbilityProps;
  /** Inside an opened ability, or attribute. */
  abilityDetails: AbilityProps;
  /** The inputs for one game's part of an ability, wherever one is written by hand. */
  abilityTraits: TraitProps;
  /** Choices in the roll builder that matter for this primary. */
  rollChoices: RollProps;
  /** Choices that are rarely wanted, under the builder's "More". */
  rollExtras: RollProps;
  /** On an entry's card in the feed. */
  cardParts: { entry: Entry };
  /** Buttons on an entry's card. */
  cardActions: { entry: Entry };
  /** Beside each character in the GM's party list. */
  partyActions: SheetProps;
  /** Panels of the GM's screen. */
  gmPanels: object;
}

export interface RollSource {
  id: string;
  name: string;
  level: number;
}

export type Feature = { [Name in keyof Slots]?: ComponentType<Slots[Name]>[] } & {
  /** At a table that does not play this game, nothing of the feature is drawn. */
  game?: Game;
  /** What can be a roll's primary besides abilities. */
  rollSources?(table: Table, character: Character): RollSource[];
  /** The fields of a draft that outlast a roll. The rest are cleared after it. */
  lastingChoices?: (keyof Draft)[];
  /** The fields of a draft that outlast a change of primary. The rest are cleared by it. */
  anyPrimaryChoices?: (keyof Draft)[];
  /** A way to make a character, offered beside pasting a sheet and filling in the form. */
  newCharacter?: { label: string; View: ComponentType<{ onMade(id: string): void }> };
  /** By the type of a waiting item's first command: controls in place of its plain buttons. */
  queueEditors?: Record<string, ComponentType<{ waiting: QueueItem }>>;
};
