import { useTable } from "../connection/hooks";
import { CommandButton } from "../kit/commands";
import { LongText, Panel } from "../kit/layout";

/** Each encounter that is on the table, with its note and the button that clears it away. */
export function Launched() {
  const { records } = useTable();
  return (
    <>
      {records.all("launched_encounter").map(({ id, name, note, stash }) => {
        const command = { type: "encounter.clear", encounter: id } as const;
        const hasLoot = records.find("stash", stash)?.hidden;
        return (
          <Panel key={id} title={`On the table: ${name}`}>
            {note && <LongText text={note} />}
            <div class="row">
              <CommandButton class="small" command={command}>
                {hasLoot ? "Clear away, and show the loot" : "Clear away"}
              </CommandButton>
              {hasLoot && (
                <CommandButton class="small quiet" command={{ ...command, won: false }}>
                  Clear away, loot and all
                </CommandButton>
              )}
            </div>
          </Panel>
        );
      })}
    </>
  );
}
