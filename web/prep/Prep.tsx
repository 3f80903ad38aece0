import { useTable } from "../connection/hooks";
import type { LibraryRow, MaterialSort } from "../generated/protocol";
import { Launched } from "../gm/Launched";
import { useTargets } from "../gm/targets";
import { CommandButton, CommandDialog } from "../kit/commands";
import { TextInput } from "../kit/inputs";
import { Empty, Panel } from "../kit/layout";
import { Tabs } from "../kit/Tabs";
import { useDraft } from "../kit/useDraft";
import { Library } from "../library/Library";
import { Shelf } from "../library/Shelf";
import { EditButton } from "./editing";
import { Packs } from "./Packs";
import "./prep.css";

const TABS = [
  { key: "evening", label: "Encounters and NPCs" },
  { key: "library", label: "Library" },
];

const editor = (sort: MaterialSort, row?: LibraryRow) => <EditButton sort={sort} row={row} />;

/** `onLaunch` shows the table, where the fight is. */
export function Prep({ onLaunch }: { onLaunch(): void }) {
  const table = useTable();
  const [tab, setTab] = useDraft("prep: tab", "evening");
  if (table.discreet) return <Empty>Prep is out of sight while secrets are hidden.</Empty>;
  return (
    <div class="stack">
      <Launched />
      <Packs />
      <Tabs label="Prep" tabs={TABS} current={tab} onPick={setTab} />
      {tab === "library" ? (
        <Panel title="Library">
          <Library editor={editor} />
        </Panel>
      ) : (
        <Evening onLaunch={onLaunch} />
      )}
    </div>
  );
}

function Evening({ onLaunch }: { onLaunch(): void }) {
  const [search, setSearch] = useDraft<string | undefined>("prep: search", undefined);
  const targets = useTargets();
  const noMatch = search && "Nothing like that is here.";
  /** A pick from the last scene would quietly narrow the next modifier or request. */
  function launched() {
    targets.pick([]);
    onLaunch();
  }
  return (
    <>
      <TextInput label="Search" value={search} onChange={setSearch} />
      <div class="prep-columns">
        <Panel title="Encounters" actions={editor("encounter")}>
          <Shelf
            query={{ sort: "encounter", search }}
            empty={
              noMatch ?? "Line up some foes, the weather and the loot, to launch in one click."
            }
            actions={(row) => (
              <>
                {editor("encounter", row)}
                <CommandButton
                  class="small"
                  name={`Set out ${row.name}`}
                  title="Put it on the table, and start no fight"
                  command={{ type: "encounter.launch", encounter: row.id, fight: false }}
                  onDone={launched}
                >
                  Set out
                </CommandButton>
                <CommandButton
                  class="small primary"
                  name={`Launch ${row.name}`}
                  command={{ type: "encounter.launch", encounter: row.id }}
                  onDone={launched}
                >
                  Launch
                </CommandButton>
              </>
            )}
          />
        </Panel>
        <Panel title="NPCs and creatures" actions={editor("creature")}>
          <Shelf
            query={{ sort: "creature", search }}
            empty={noMatch ?? "Those you prepare here stay off the table until you bring them in."}
            actions={(row) => (
              <>
                {editor("creature", row)}
                <CommandDialog
                  label="Bring in"
                  name={`Bring in ${row.name}`}
                  class="small"
                  title={`${row.name}, in secret`}
                  type="npc.spawn"
                  fixed={{ creature: row.id }}
                  submit="Put on the table"
                  onDone={onLaunch}
                />
              </>
            )}
          />
        </Panel>
      </div>
    </>
  );
}
