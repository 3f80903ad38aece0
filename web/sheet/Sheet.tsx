import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Character } from "../generated/protocol";
import { Tabs } from "../kit/layout";
import { Slot } from "../kit/Slot";
import { Notes } from "./Notes";
import { Pending } from "./Pending";
import { Play } from "./Play";
import { RequestPrompts } from "./requests";
import { SheetFile } from "./SheetFile";
import { SheetHeader } from "./SheetHeader";
import { TurnStrip } from "./TurnStrip";

const TABS = [
  { key: "play", label: "Play" },
  { key: "grow", label: "Grow" },
  { key: "notes", label: "Notes and file" },
] as const;

interface Props {
  character: Character;
  /** It stands beside the name. */
  children?: ComponentChildren;
}

export function Sheet({ character, children }: Props) {
  const table = useTable();
  const isBeingBuilt = !character.approved && !table.records.all("waiting", character.id).length;
  const [tab, setTab] = useState<(typeof TABS)[number]["key"]>(isBeingBuilt ? "grow" : "play");
  const props = { character, canAct: character.approved && table.controls(character) };
  useEffect(() => table.sheetWanted.on(() => setTab("play")), [table]);
  // Its maker was on Grow, and can roll from now on.
  useLayoutEffect(() => {
    if (character.approved) setTab((shown) => (shown === "grow" ? "play" : shown));
  }, [character.approved]);
  return (
    <article class="sheet" aria-label={character.name}>
      <SheetHeader {...props}>{children}</SheetHeader>
      <Pending {...props} />
      <RequestPrompts {...props} />
      <TurnStrip {...props} />
      <Slot name="prompts" with={props} />
      <Tabs label="Sheet" tabs={[...TABS]} current={tab} onPick={setTab} />
      {tab === "play" && <Play {...props} />}
      {tab === "grow" && (
        <Slot name="grow" with={{ character, canAct: table.controls(character) }} />
      )}
      {/* Kept while hidden, so that a note half written survives a look at another tab. */}
      <div class="stack" hidden={tab !== "notes"}>
        <Notes character={character} />
        <SheetFile character={character} />
      </div>
    </article>
  );
}
