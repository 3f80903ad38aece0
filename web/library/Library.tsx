import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Character, Kind, LibraryRow, MaterialSort } from "../generated/protocol";
import { Badge } from "../kit/Badge";
import { Chip } from "../kit/Chip";
import { CommandButton, CommandDialog } from "../kit/commands";
import { useAbilityKinds, useGames } from "../kit/gameViews";
import { TextInput } from "../kit/inputs";
import { Slot } from "../kit/Slot";
import { counted } from "../kit/words";
import { Shelf } from "./Shelf";

interface Section {
  label: string;
  sort: MaterialSort;
  kind?: Kind;
}

const SECTIONS: Section[] = [
  { label: "Abilities", sort: "ability" },
  { label: "Skills", sort: "ability", kind: "skill" },
  { label: "Powers", sort: "ability", kind: "power" },
  { label: "Conditions", sort: "ability", kind: "condition" },
  { label: "Gifts", sort: "ability", kind: "gift" },
  { label: "Packages", sort: "package" },
  { label: "Gear", sort: "gear" },
  { label: "Ready heroes", sort: "hero" },
];

interface Props {
  character?: Character;
  close?(): void;
  /** The GM's button for changing a row or, with none, for adding one. Abilities have their own. */
  editor?(sort: MaterialSort, row?: LibraryRow): ComponentChildren;
}

export function Library({ character, close, editor }: Props) {
  const table = useTable();
  const games = useGames();
  const kinds = useAbilityKinds();
  const [search, setSearch] = useState<string>();
  const [label, setLabel] = useState("Abilities");
  const sections = SECTIONS.filter(
    ({ sort, kind }) => (!kind || kinds.includes(kind)) && !(character && sort === "hero"),
  );
  const { sort = "ability", kind } = sections.find((each) => each.label === label) ?? {};
  return (
    <div class="stack">
      <div class="row bottom">
        <TextInput label="Search" value={search} onChange={setSearch} />
        {table.isGm &&
          (sort === "ability"
            ? games.map(({ game }) => <EditAbility key={game} game={game} />)
            : editor?.(sort))}
      </div>
      <div class="row">
        {sections.map((each) => (
          <Chip
            key={each.label}
            pressed={each.label === label}
            onClick={() => setLabel(each.label)}
          >
            {each.label}
          </Chip>
        ))}
      </div>
      {character && (
        <div class="row">
          <Slot name="badges" with={{ character, canAct: false }} />
          {sort === "package" && <TakeBack character={character} />}
        </div>
      )}
      <Shelf
        query={{ sort, kind, search, character: character?.id }}
        empty={search ? "Nothing like that is here." : "None yet. The GM adds packs under Prep."}
        badges={(row) => <Badges row={row} />}
        actions={(row) => (
          <>
            {table.isGm && !row.is_the_books && (
              <>
                {row.ability ? <EditAbility row={row} /> : editor?.(row.sort, row)}
                <RemoveButton row={row} />
              </>
            )}
            {character && row.ability && (
              <Slot name="libraryActions" with={{ character, row, close }} />
            )}
            {character && row.can_take && <Take {...{ row, character, close }} />}
          </>
        )}
      />
    </div>
  );
}

function Badges({ row: { sort, race, taken } }: { row: LibraryRow }) {
  const held = sort === "package" && !race ? counted(taken ?? 0, "term") : "on the sheet";
  return (
    <>
      {race && <Badge tone="accent">race or origin</Badge>}{" "}
      {!!taken && <Badge tone="good">{held}</Badge>}
    </>
  );
}

function Take(props: { row: LibraryRow; character: Character; close?(): void }) {
  const { row, character } = props;
  const asks = character.approved && !useTable().isGm;
  if (row.sort === "package") {
    const label = row.taken ? "Another term" : "Take it";
    return (
      <CommandDialog
        label={label}
        name={`${row.name}: ${label}`}
        class="small"
        title={row.name}
        type="package.take"
        fixed={{ character: character.id, package: row.id }}
        submit={asks ? "Ask the GM" : label}
        preview
      />
    );
  }
  const price = `${row.terms?.price} ${row.unit}`;
  const bought = row.terms?.price ? `Buy for ${price}` : "Take it";
  const label = asks && row.terms ? `Ask the GM (${price})` : bought;
  const pick = { character: character.id, entry: row.id };
  const onDone = asks || row.sort === "gear" ? props.close : undefined;
  // Options can reprice the abilities that share them, which only a preview takes in.
  if (row.unit === "HP" && row.ability?.options?.length) {
    return (
      <CommandDialog
        {...{ label, onDone }}
        name={`${row.name}: ${label}`}
        class="small"
        title={row.name}
        type="library.pick"
        fixed={pick}
        submit={asks ? "Ask the GM" : "Buy"}
        preview
      />
    );
  }
  return (
    <CommandButton
      class="small"
      name={`${row.name}: ${label}`}
      confirm={row.terms?.warning}
      command={{ type: "library.pick", ...pick, max_price: row.terms?.price }}
      onDone={onDone}
    >
      {label}
    </CommandButton>
  );
}

function TakeBack({ character }: { character: Character }) {
  const table = useTable();
  const last = table.records.all("term", character.id).at(-1);
  if (!last || (character.approved && !table.isGm)) return null;
  return (
    <CommandButton class="small" command={{ type: "package.take_back", character: character.id }}>
      Take back {last.title}
    </CommandButton>
  );
}

export function RemoveButton({ row }: { row: LibraryRow }) {
  return (
    <CommandButton
      class="small quiet"
      name={`Remove ${row.name}`}
      confirm={`Remove ${row.name} from the library?`}
      command={{ type: "library.remove", entry: row.id }}
    >
      Remove
    </CommandButton>
  );
}

/** A row is edited in the form of the game that has its kind, and a skill in the first game's. */
function EditAbility({ row, game }: { row?: LibraryRow; game?: string }) {
  const games = useGames();
  const ability = row?.ability;
  const fitting = games.find((each) =>
    ability ? each.abilityKinds.includes(ability.kind) : each.game === game,
  );
  const editor = (fitting ?? games[0])?.libraryEditor;
  if (!editor) return null;
  return (
    <CommandDialog
      label={row ? "Edit" : editor.label}
      name={row && `Edit ${row.name}`}
      class={row && "small quiet"}
      title="An ability for this table's library"
      type="library.add"
      initial={{ ability, replaces: row?.id }}
      only={[]}
      submit="Save"
    >
      {(value, change) => (
        <editor.Inputs value={value.ability} onChange={(next) => change({ ability: next })} />
      )}
    </CommandDialog>
  );
}
