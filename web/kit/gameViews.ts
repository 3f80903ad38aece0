/** What a game may add to the shared views, and how those views find the games of their table. */
import { type ComponentType, createContext } from "preact";
import { useContext } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Draft, Table } from "../connection/table";
import type { Refusal } from "../connection/wire";
import type {
  Ability,
  Character,
  Game,
  IdentityIn,
  Item,
  Kind,
  LibraryRow,
  QueueItem,
  SheetAbilityIn,
  SheetIn,
} from "../generated/protocol";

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

export interface AwardProps {
  characters: string[];
  whom: string;
  close(): void;
}

export interface TraitProps {
  ability: SheetAbilityIn;
  character?: string;
  change(parts: Partial<SheetAbilityIn>): void;
}

/** The places in the shared views where a game can draw, and what it is given there. */
export interface Slots {
  /** Small facts under a character's name, on the sheet and in the GM's party list. */
  badges: SheetProps;
  /** Anything that needs an answer now. It is drawn above the sheet's tabs. */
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
  /** A few words after the name of a standing defence, if it could not be used now. */
  defenceStatus: { character: Character; ability: string };
  /** The inputs for one game's part of an ability, wherever one is written by hand. */
  abilityTraits: TraitProps;
  /** Choices in the tray that matter for this primary. */
  rollChoices: RollProps;
  /** Choices that are rarely wanted, under the tray's "More". */
  rollExtras: RollProps;
  /** Facts inside an opened item. */
  itemDetails: { item: Item };
  /** Buttons on an ability in the library, when it is opened from a sheet. */
  libraryActions: { character: Character; row: LibraryRow; close?(): void };
  /** Panels of the GM's screen. */
  gmPanels: object;
  /** Buttons among the GM's tools. */
  gmTools: { character?: undefined };
  /** What the GM can award to `characters`, whom `whom` names. */
  gmAwards: AwardProps;
}

export interface LibraryInputsProps {
  value: IdentityIn | undefined;
  onChange(ability: IdentityIn): void;
}

export interface RollSource {
  id: string;
  name: string;
  level: number;
}

/** Everything that one game adds to the page. */
export type GameViews = { [Name in keyof Slots]?: ComponentType<Slots[Name]>[] } & {
  game: Game;
  /** The fields that mean something only in this game. With it off, none is offered or sent. */
  fields: GameFields;
  /** Its kinds of ability, besides the skills that every table has. */
  abilityKinds: Kind[];
  /** The sheet's field for what a new character has to spend. */
  startingFunds: keyof SheetIn;
  /** Shown in the empty box for a typed sheet. */
  exampleSheet: string;
  /** Whether "New character" opens on pasting a sheet, and not on the form. */
  prefersTypedSheets?: boolean;
  /** A way to make a character, offered beside pasting a sheet and filling in the form. */
  newCharacter?: { label: string; View: ComponentType<{ onMade(id: string): void }> };
  /** The inputs for an ability of the library, and the words on the button that adds one. */
  libraryEditor?: { label: string; Inputs: ComponentType<LibraryInputsProps> };
  /** What can be a roll's primary besides abilities and items. */
  rollSources?(table: Table, character: Character): RollSource[];
  /** The terms that a draft's own choices add, for a sum that the server has refused to work out. */
  chosenTerms?(table: Table, draft: Draft): { label: string; value: number }[];
  /** The fields of a draft that stay set when the primary changes. The rest are cleared. */
  keptWithNewPrimary?: (keyof Draft)[];
  /** Replaces the tray's list of items, for a game in which some join a roll by themselves. */
  ItemChoices?: ComponentType<RollProps>;
  besideItems?: BesideItems;
  /** Controls for an item in the GM's queue, by the type of the item's first command. */
  queueEditors?: QueueEditors;
  /** The form in which its author fixes a declined proposal, by the type of its command. */
  fixers?: Record<string, ComponentType<FixProps>>;
};

interface GameFields {
  roll: (keyof Draft)[];
  ability: (keyof SheetAbilityIn)[];
  sheet: (keyof SheetIn)[];
  /** Those of the shared rules that mean nothing without it, in whatever form they stand. */
  anywhere: string[];
}

/** Something that shares the panel of items, because it too adds a plus to rolls. */
export interface BesideItems {
  /** In the plural, for the panel's title. */
  name: string;
  /** Shown while the panel is empty. */
  explanation: string;
  count(table: Table, character: Character): number;
  Rows: ComponentType<SheetProps>;
  Buttons: ComponentType<SheetProps>;
}

export interface FixProps {
  /** The id of the returned proposal. */
  item: string;
  command: Record<string, unknown>;
  onDone(): void;
}

export type QueueEditors = Record<string, ComponentType<{ waiting: QueueItem }>>;

/** Every game that Rollwire has. The page and the Foundry module provide the list. */
export const GamesContext = createContext<GameViews[] | null>(null);

function useAllGames(): GameViews[] {
  const games = useContext(GamesContext);
  if (!games) throw new Error("A view needs a GamesContext around it.");
  return games;
}

/** The games that this table plays. */
export function useGames(): GameViews[] {
  const table = useTable();
  return useAllGames().filter(({ game }) => table.plays(game));
}

/** What the character can roll besides its own abilities and items. */
export function useRollSources(character: Character): RollSource[] {
  const table = useTable();
  return useGames().flatMap((game) => game.rollSources?.(table, character) ?? []);
}

export function useAbilityKinds(): Kind[] {
  return ["skill", ...useGames().flatMap((game) => game.abilityKinds)];
}

/** Gives a character's abilities, or all. Every sheet has attributes, even if no game uses them. */
export function useAbilitiesOf(): (character?: string) => Ability[] {
  const { records } = useTable();
  const hasAttributes = useAbilityKinds().includes("attribute");
  return (character) =>
    records.all("ability", character).filter(({ kind }) => hasAttributes || kind !== "attribute");
}

/** The fields of a roll, an ability or a sheet that belong to games which this table has off. */
export function useFieldsOff<Of extends keyof GameFields>(of: Of): GameFields[Of][number][] {
  const table = useTable();
  const off = useAllGames().filter(({ game }) => !table.plays(game));
  return off.flatMap<GameFields[Of][number]>((game) => game.fields[of]);
}

export function withoutFields<T extends object>(value: T, fields: string[]): T {
  return Object.fromEntries(Object.entries(value).filter(([name]) => !fields.includes(name))) as T;
}
