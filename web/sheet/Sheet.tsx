import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Character } from "../generated/protocol";
import { Slot } from "../kit/Slot";
import { Tabs } from "../kit/Tabs";
import { Notes } from "./Notes";
import { Pending } from "./Pending";
import { Play } from "./Play";
import { RequestPrompts } from "./requests";
import { SheetFile } from "./SheetFile";
import { SheetHeader } from "./SheetHeader";
import { TurnStrip } from "./TurnStrip";

export const SHEET_TABS = [
  { key: "play", label: "Play" },
  { key: "grow", label: "Grow" },
  { key: "notes", label: "Notes and file" },
] as const;

export type SheetTab = (typeof SHEET_TABS)[number]["key"];

/** For a sheet that has the screen to itself: the page picks its tab, and lends it the menu. */
export interface SheetFrame {
  tab: SheetTab;
  onTab(tab: SheetTab): void;
  menu: ComponentChildren;
}

interface Props {
  character: Character;
  frame?: SheetFrame;
  /** It stands beside the name. */
  children?: ComponentChildren;
}

export function Sheet({ character, frame, children }: Props) {
  const table = useTable();
  const isBeingBuilt = !character.approved && !table.records.all("waiting", character.id).length;
  const [ownTab, setOwnTab] = useState<SheetTab>("play");
  const { tab, onTab: setTab } = frame ?? { tab: ownTab, onTab: setOwnTab };
  const props = { character, canAct: character.approved && table.controls(character) };
  useEffect(() => table.sheetWanted.on(() => setOwnTab("play")), [table]);
  const wasApproved = useRef(character.approved);
  const article = useRef<HTMLElement>(null);
  // Its maker starts on Grow, and can roll from the moment it is approved.
  useLayoutEffect(() => {
    const isJustApproved = character.approved && !wasApproved.current;
    // Leaving the tab would close a dialog that they are filling in.
    const isBusy = article.current?.querySelector("dialog[open]");
    if (isBeingBuilt) setTab("grow");
    else if (isJustApproved && tab === "grow" && !isBusy) setTab("play");
    wasApproved.current = character.approved;
  }, [character.approved]);
  return (
    <article ref={article} class="sheet" aria-label={character.name}>
      <SheetHeader {...props}>{frame?.menu ?? children}</SheetHeader>
      <Pending {...props} />
      <RequestPrompts {...props} />
      <TurnStrip {...props} />
      <Slot name="prompts" with={props} />
      {!frame && <Tabs label="Sheet" tabs={[...SHEET_TABS]} current={tab} onPick={setTab} />}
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
