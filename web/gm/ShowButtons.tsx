import { useTable } from "../connection/hooks";
import type { Figure } from "../generated/protocol";
import { CommandButton } from "../kit/commands";
import type { Targets } from "./targets";

/** Shows or hides several secret characters: those of them who are picked, or else all. */
export function ShowButtons({ figures, targets }: { figures: Figure[]; targets: Targets }) {
  const { discreet } = useTable();
  const secret = figures.filter(({ shown }) => shown !== undefined);
  const picked = secret.filter(({ character }) => targets.picked.includes(character));
  const meant = picked.length ? picked : secret;
  const shown = meant.some((each) => !each.shown);
  // Once hidden they would be gone from this window, with no way back.
  if (!meant.length || discreet) return null;
  const characters = meant.map(({ character }) => character);
  return (
    <CommandButton class="quiet" command={{ type: "fight.show", characters, shown }}>
      {shown ? "Show" : "Hide"} {picked.length ? "the picked" : "all"}
    </CommandButton>
  );
}
