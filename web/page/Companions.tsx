import { ChevronLeft } from "lucide";
import { useState } from "preact/hooks";
import { Watching } from "../audience/Watching";
import { useTable } from "../connection/hooks";
import type { Character } from "../generated/protocol";
import { useBack } from "../kit/back";
import { Chip } from "../kit/Chip";
import { Icon } from "../kit/Icon";
import { NewCharacter } from "../sheet/NewCharacter";
import { Sheet } from "../sheet/Sheet";

/** The party, on a player's phone. Another's sheet opens here, so that Sheet stays their own. */
export function Companions() {
  const table = useTable();
  const [visited, setVisited] = useState<string>();
  const other = table.records.find("character", visited);
  if (other) return <Visit character={other} onLeave={() => setVisited(undefined)} />;
  const own = table.ownCharacters;
  const play = (id: string) => table.sheetWanted.emit(id);
  return (
    <div class="stack">
      <Watching onOpen={(id) => (own.some((each) => each.id === id) ? play(id) : setVisited(id))} />
      <div class="row">
        {own
          .filter(({ approved }) => !approved)
          .map(({ id, name }) => (
            <Chip key={id} tone="warn" onClick={() => play(id)}>
              {name}, not yet approved
            </Chip>
          ))}
        <NewCharacter label="New character" primary={!own.length} onMade={play} />
      </div>
    </div>
  );
}

function Visit({ character, onLeave }: { character: Character; onLeave(): void }) {
  useBack(onLeave);
  return (
    <div class="characters">
      <Sheet character={character}>
        <button type="button" class="quiet icon" aria-label="Back to the party" onClick={onLeave}>
          <Icon of={ChevronLeft} />
        </button>
      </Sheet>
    </div>
  );
}
