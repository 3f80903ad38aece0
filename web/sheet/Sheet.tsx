import { useEffect, useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Character } from "../generated/protocol";
import { Correctable } from "../kit/correctable";
import { FaceButton } from "../kit/FaceButton";
import { Badge, Tabs } from "../kit/layout";
import { Slot } from "../kit/Slot";
import { labelOf } from "../kit/words";
import { Abilities } from "./Abilities";
import { Badges } from "./Badges";
import { FightStrip } from "./fight";
import { DerivedPanel } from "./harm";
import { ItemsPanel } from "./ItemsPanel";
import { Notes } from "./Notes";
import { Pending } from "./Pending";
import { RollBuilder } from "./RollBuilder";
import { RequestPrompts } from "./requests";
import { SheetFile } from "./SheetFile";

const TABS = [
  { key: "play", label: "Play" },
  { key: "grow", label: "Grow" },
  { key: "notes", label: "Notes and file" },
] as const;

export function Sheet({ character }: { character: Character }) {
  const table = useTable();
  const isBeingBuilt = !character.approved && !table.records.all("waiting", character.id).length;
  const [tab, setTab] = useState<(typeof TABS)[number]["key"]>(isBeingBuilt ? "grow" : "play");
  const props = { character, canAct: character.approved && table.controls(character) };
  useEffect(() => table.sheetWanted.on(() => setTab("play")), [table]);
  const owner = table.records.find("seat", character.owner);
  return (
    <article class="stack sheet" aria-label={character.name}>
      <header class="row">
        <FaceButton character={character} size={52} />
        <h2>
          <Correctable record={character} field="name" name="name" />
        </h2>
        {character.nature !== "person" && (
          <Badge>{labelOf(table.catalogue, "record:character", "nature", character.nature)}</Badge>
        )}
        {owner ? (
          owner.id !== table.seatId && <span class="muted">played by {owner.name}</span>
        ) : (
          <Badge tone="secret">The GM's secret</Badge>
        )}
        {!character.approved && <Badge tone="warn">Not yet approved</Badge>}
        <Badges {...props} />
      </header>
      <Pending {...props} />
      <RequestPrompts {...props} />
      <FightStrip {...props} />
      <Slot name="prompts" with={props} />
      <Tabs label="Sheet" tabs={[...TABS]} current={tab} onPick={setTab} />
      {tab === "play" && (
        <div class="stack play">
          {props.canAct && <RollBuilder character={character} />}
          <div class="play-abilities">
            <Abilities {...props} />
          </div>
          <div class="stack play-panels">
            <DerivedPanel {...props} />
            <ItemsPanel {...props} />
            <Slot name="play" with={props} />
          </div>
        </div>
      )}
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
