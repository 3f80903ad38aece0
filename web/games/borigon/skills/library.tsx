import { useState } from "preact/hooks";
import { useAnswer, useTable } from "../../../connection/hooks";
import type { Character, LibraryEntry } from "../../../generated/protocol";
import { CommandButton, CommandDialog } from "../../../kit/commands";
import { TextInput } from "../../../kit/inputs";
import { Badge, Empty, Tabs } from "../../../kit/layout";
import { definitionInputs, InventButton } from "./inventing";
import { buyLabel, libraryOf } from "./queries";

const KINDS = [
  { key: "all", label: "All" },
  { key: "skill", label: "Skills" },
  { key: "power", label: "Powers" },
  { key: "condition", label: "Conditions" },
];

export function Library({ character, close }: { character?: Character; close(): void }) {
  const table = useTable();
  const [search, setSearch] = useState<string>();
  const terms = useAnswer(character && { type: "library.terms", character: character.id }).value;
  const [kind, setKind] = useState("all");
  const ofThatKind = libraryOf(table).filter(({ ability }) => [ability.kind, "all"].includes(kind));
  const found = ofThatKind.filter(({ ability }) =>
    [ability.name, ability.kind, ...ability.basis, ability.definition]
      .join(" ")
      .toLowerCase()
      .includes(search?.toLowerCase() ?? ""),
  );
  const owned = character ? table.records.all("ability", character.id) : [];
  const asks = character?.approved && !table.isGm;
  return (
    <div class="stack">
      <div class="row bottom">
        <TextInput label="Search" value={search} onChange={setSearch} />
        {character && <Badge>{table.one("history_points", character.id).balance} HP</Badge>}
        {table.isGm && <Edit />}
      </div>
      <Tabs label="Kinds" tabs={KINDS} current={kind} onPick={setKind} />
      {!found.length && <Empty>Nothing like that is here. You can invent it.</Empty>}
      <ul class="list">
        {found.map((entry) => {
          const { id, ability } = entry;
          const offered = terms?.entries[id];
          const price = offered?.price ?? 0;
          const label = asks ? `Ask the GM (${price} HP)` : buyLabel(price);
          const isOwn = !!table.records.find("library_entry", id);
          const has = owned.some((o) => o.name === ability.name && o.grade === ability.grade);
          return (
            <li key={id} class="row">
              <div class="grow hp-entry">
                <strong>{ability.name}</strong>{" "}
                <small>
                  {offered ? `${offered.description}, starting at ${offered.level}` : ability.grade}
                </small>{" "}
                {isOwn && <Badge tone="accent">this table's</Badge>}{" "}
                {has && <Badge tone="good">on the sheet</Badge>}
                <p>{ability.definition}</p>
              </div>
              {isOwn && table.isGm && (
                <>
                  <Edit entry={entry} />
                  <CommandButton
                    class="small quiet"
                    confirm={`Remove ${ability.name} from the library?`}
                    command={{ type: "library.remove", entry: id }}
                  >
                    Remove
                  </CommandButton>
                </>
              )}
              {character && <InventButton character={character} from={ability} onDone={close} />}
              {character && table.isGm && !has && (
                <CommandButton
                  class="small"
                  name={`${ability.name}: Give it free`}
                  command={{ type: "ability.grant", character: character.id, ability }}
                >
                  Give it free
                </CommandButton>
              )}
              {character && offered && !has && (
                <CommandButton
                  class="small"
                  name={`${ability.name}: ${label}`}
                  confirm={offered.warning}
                  command={{ type: "library.pick", character: character.id, entry: id }}
                  onDone={asks ? close : undefined}
                >
                  {label}
                </CommandButton>
              )}
            </li>
          );
        })}
      </ul>
    </div>
  );
}

function Edit({ entry }: { entry?: LibraryEntry }) {
  return (
    <CommandDialog
      label={entry ? "Edit" : "Add your own"}
      class={entry && "small quiet"}
      title="An ability for this table's library"
      type="library.add"
      initial={{ ability: entry?.ability, replaces: entry?.id }}
      only={[]}
      submit="Save"
    >
      {definitionInputs()}
    </CommandDialog>
  );
}
