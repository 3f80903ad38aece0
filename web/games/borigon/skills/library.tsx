import { useTable } from "../../../connection/hooks";
import { CommandButton } from "../../../kit/commands";
import type { Slots } from "../../../kit/gameViews";
import { InventButton } from "./inventing";

/** Two more ways to an ability of the library: changed to taste, or as the GM's present. */
export function LibraryActions({ character, row, close }: Slots["libraryActions"]) {
  const { isGm } = useTable();
  const { ability } = row;
  if (!ability || row.unit !== "HP") return null;
  return (
    <>
      <InventButton character={character} from={ability} onDone={close} />
      {isGm && row.can_take && (
        <CommandButton
          class="small"
          name={`${ability.name}: Give it free`}
          command={{ type: "ability.grant", character: character.id, ability }}
        >
          Give it free
        </CommandButton>
      )}
    </>
  );
}
