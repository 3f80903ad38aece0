import { Users } from "lucide";
import { useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import { Face } from "../kit/Face";
import { Icon } from "../kit/Icon";
import { byName, Select } from "../kit/inputs";
import { Empty, Panel } from "../kit/layout";
import { Tabs } from "../kit/Tabs";
import { NewCharacter } from "./NewCharacter";
import { Sheet, type SheetFrame } from "./Sheet";
import "./sheet.css";

const MOST_TABS = 6;

interface Props {
  current?: string;
  onPick(id: string): void;
  /** With one, the page has its own way to the other sheets. */
  frame?: SheetFrame;
}

/** Every sheet that this seat may read, its own first, with one of them open. */
export function Characters({ current, onPick: open, frame }: Props) {
  const table = useTable();
  // On a phone the other sheets are folded away, to leave the first screen to this one.
  const [isPicking, setPicking] = useState(false);
  function onPick(id: string) {
    setPicking(false);
    open(id);
  }
  const all = table.records.all("character");
  const mine = table.ownCharacters;
  const characters = [...mine, ...all.filter((character) => !mine.includes(character))];
  const needsOwn = table.seat && !table.isGm && !mine.length;
  const shown = table.records.find("character", current) ?? (needsOwn ? undefined : characters[0]);
  const newCharacter = table.seat && <NewCharacter primary={!shown} onMade={onPick} />;
  return (
    <div class="characters">
      {shown || !table.seat ? null : (
        <Panel title={table.isGm ? "No characters yet" : "You have no character yet"}>
          <Empty>
            Pick a ready hero, fill one in or paste a sheet
            {table.isGm
              ? ", or let your players bring their own."
              : ", or ask the GM to give you one."}
          </Empty>
          <div class="row">{newCharacter}</div>
        </Panel>
      )}
      {!table.seat && !shown && (
        <Empty>The party's sheets will be here once the GM accepts them.</Empty>
      )}
      {characters.length > 0 && !frame && (
        <div class={shown && !isPicking ? "row picker folded-away" : "row picker"}>
          <div class="grow">
            {characters.length > MOST_TABS ? (
              <Select
                label="Character"
                choices={byName(characters)}
                value={shown?.id}
                onChange={(id) => id && onPick(id)}
              />
            ) : (
              <Tabs
                label="Characters"
                tabs={characters.map(({ id, name }) => ({
                  key: id,
                  label: (
                    <>
                      <Face of={id} size={24} /> {name}
                    </>
                  ),
                }))}
                current={shown?.id}
                onPick={onPick}
              />
            )}
          </div>
          {shown && newCharacter}
        </div>
      )}
      {shown && (
        <Sheet key={shown.id} character={shown} frame={frame}>
          <button
            type="button"
            class="quiet icon other-sheets"
            aria-label="Other sheets"
            aria-expanded={isPicking}
            onClick={() => setPicking(!isPicking)}
          >
            <Icon of={Users} />
          </button>
        </Sheet>
      )}
    </div>
  );
}
