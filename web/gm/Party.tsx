/** The characters who are not in a fight: the party, and the GM's own. */

import { useState } from "preact/hooks";
import { useAnswer, useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import type { Figure } from "../generated/protocol";
import { Badge } from "../kit/Badge";
import { TextInput } from "../kit/inputs";
import { Empty, Panel } from "../kit/layout";
import { ActionButton } from "./ActionButton";
import { FigureRow, type RowProps } from "./FigureRow";
import { joinAction } from "./fightActions";
import { QUICK_NPC } from "./QuickNpc";
import { ShowButtons } from "./ShowButtons";
import { type Known, knownCharacters } from "./targets";

const MOST_SHOWN = 25;

function outOfTheFight(table: Table, { owned }: { owned: boolean }): Known[] {
  return knownCharacters(table)
    .filter(({ id }) => !table.isInTheFight(id))
    .filter(({ id }) => !!table.records.find("character", id)?.owner === owned);
}

export function Party({ onInvite, ...rows }: RowProps & { onInvite?(): void }) {
  const table = useTable();
  const party = outOfTheFight(table, { owned: true });
  const isFighting = table.one("fight").round > 0;
  const idle = table.records
    .all("seat")
    .filter((seat) => seat.role === "player" && !seat.revoked)
    .filter((seat) => !table.records.all("character").some(({ owner }) => owner === seat.id));
  if (isFighting && !party.length && !idle.length) return null;
  const start = joinAction(table, rows.targets);
  return (
    <Panel
      title="Party"
      actions={!isFighting && <ActionButton action={start} class={party.length ? "primary" : ""} />}
    >
      {party.length > 0 && <Roster characters={party} {...rows} />}
      {!party.length && !isFighting && (
        <>
          <Empty>
            Nobody yet. Players bring their own characters, or you give them one of yours.
          </Empty>
          {onInvite && (
            <div class="row">
              <button type="button" class="primary" onClick={onInvite}>
                Invite your players
              </button>
            </div>
          )}
        </>
      )}
      {idle.length > 0 && (
        <div class="row">
          <small>With no character:</small>
          {idle.map(({ id }) => (
            <Player key={id} seat={id} />
          ))}
        </div>
      )}
    </Panel>
  );
}

export function Npcs(rows: RowProps) {
  const table = useTable();
  const npcs = outOfTheFight(table, { owned: false });
  const hasAny = table.records.all("character").some(({ owner }) => !owner);
  if (table.discreet && !npcs.length) return null;
  return (
    <Panel
      title="Your characters"
      actions={!table.discreet && <ActionButton action={QUICK_NPC} class="small" />}
    >
      {npcs.length > 0 && <Roster characters={npcs} {...rows} />}
      {!npcs.length && !hasAny && (
        <Empty>None yet. Players never see these sheets, only a name on a public roll.</Empty>
      )}
    </Panel>
  );
}

export function Player({ seat }: { seat: string }) {
  const table = useTable();
  const isOnline = table.presence.online.includes(seat);
  const absence = table.records.find("seat", seat)?.revoked ? "removed" : "away";
  return (
    <small class={isOnline ? "gm-player online" : "gm-player"}>
      {table.records.find("seat", seat)?.name}, {isOnline ? "online" : absence}
    </small>
  );
}

function Roster({ characters, ...rows }: RowProps & { characters: Known[] }) {
  const [search, setSearch] = useState<string>();
  const isLong = characters.length > MOST_SHOWN;
  const wanted = isLong && search ? search.toLowerCase() : "";
  const found = characters.filter(({ name }) => name.toLowerCase().includes(wanted));
  // Picked characters are always shown, or one could get a modifier without the GM noticing.
  const newest = found.slice(-MOST_SHOWN);
  const shown = characters
    .filter((each) => newest.includes(each) || rows.targets.picked.includes(each.id))
    .map(({ id }) => id);
  const answered = useAnswer({ type: "fight.figures", characters: shown }).value?.figures ?? [];
  const figures = answered.filter(({ character }) => shown.includes(character));
  const picked = figures.filter(({ character }) => rows.targets.picked.includes(character));
  return (
    <>
      {isLong && (
        <TextInput
          label="Find by name"
          hint={`Showing ${shown.length} of ${characters.length}.`}
          value={search}
          onChange={setSearch}
        />
      )}
      <ul class="gm-roster">
        {figures.map((figure) => (
          <FigureRow
            key={figure.character}
            status={<Status figure={figure} />}
            {...{ figure, ...rows }}
          />
        ))}
      </ul>
      <div class="row gm-buttons">
        <ShowButtons figures={picked} targets={rows.targets} />
      </div>
    </>
  );
}

function Status({ figure }: { figure: Figure }) {
  const character = useTable().records.find("character", figure.character);
  return (
    <>
      {character?.owner && <Player seat={character.owner} />}
      {figure.shown && <small>seen by the players</small>}
      {character?.approved === false && <Badge tone="warn">Not yet approved</Badge>}
    </>
  );
}
