import { useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Character } from "../generated/protocol";
import { CommandButton, CommandForm } from "../kit/commands";
import { TextInput } from "../kit/inputs";
import { Badge, DialogButton, Empty, Panel } from "../kit/layout";
import { Badges } from "../sheet/Badges";
import { DamageButton } from "../sheet/harm";
import { RollDialog } from "../sheet/RollDialog";
import { QuickNpc } from "./QuickNpc";
import type { Targets } from "./targets";

const MOST_SHOWN = 25;

export function Party({ targets, onInvite }: { targets: Targets; onInvite?(): void }) {
  const table = useTable();
  const party = table.records.all("character").filter(({ owner }) => owner);
  const idle = table.records
    .all("seat")
    .filter((seat) => seat.role === "player" && !seat.revoked)
    .filter((seat) => !party.some(({ owner }) => owner === seat.id));
  return (
    <Panel
      title="Party"
      actions={
        targets.picked.length > 0 && (
          <button type="button" class="small quiet" onClick={() => targets.pick([])}>
            Clear the pick
          </button>
        )
      }
    >
      {party.length ? (
        <Roster characters={party} targets={targets} />
      ) : (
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

export function Npcs({ targets }: { targets: Targets }) {
  const npcs = useTable()
    .records.all("character")
    .filter(({ owner }) => !owner);
  return (
    <Panel title="Your characters" actions={<QuickNpc />}>
      {npcs.length ? (
        <Roster characters={npcs} targets={targets} />
      ) : (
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

function Roster({ characters, targets }: { characters: Character[]; targets: Targets }) {
  const [search, setSearch] = useState<string>();
  const isLong = characters.length > MOST_SHOWN;
  const wanted = isLong && search ? search.toLowerCase() : "";
  const found = characters.filter(({ name }) => name.toLowerCase().includes(wanted));
  // Picked characters are always shown, or one could get a modifier without the GM noticing.
  const newest = found.slice(-MOST_SHOWN);
  const shown = characters.filter(
    (each) => newest.includes(each) || targets.picked.includes(each.id),
  );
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
      <ul class="list gm-roster">
        {shown.map((character) => (
          <Member key={character.id} character={character} targets={targets} />
        ))}
      </ul>
    </>
  );
}

function Member({ character, targets }: { character: Character; targets: Targets }) {
  const table = useTable();
  const { id, name, owner, approved } = character;
  const { picked, pick } = targets;
  const isPicked = picked.includes(id);
  const others = picked.filter((each) => each !== id);

  return (
    <li class={isPicked ? "stack tight picked" : "stack tight"} aria-label={name}>
      <div class="row gm-member">
        <input
          type="checkbox"
          aria-label={`Pick ${name} too`}
          checked={isPicked}
          onChange={() => pick(isPicked ? others : [...others, id])}
        />
        <span class="grow">
          <button
            type="button"
            class="gm-name"
            aria-label={`Pick ${name} alone`}
            onClick={() => pick([id])}
          >
            {name}
          </button>
        </span>
        <span class="row gm-actions">
          {approved && <DamageButton character={character} />}
          {!owner && (
            <RollDialog
              label="Roll"
              name={`Roll for ${name}`}
              class="small quiet"
              character={character}
            />
          )}
          <button
            type="button"
            class="small quiet"
            aria-label={`Open ${name}'s sheet`}
            onClick={() => table.sheetWanted.emit(id)}
          >
            Sheet
          </button>
          <DialogButton label="⋮" name={`More for ${name}`} class="small quiet" title={name}>
            {(close) => <CharacterActions character={character} onDone={close} />}
          </DialogButton>
        </span>
      </div>
      <div class="row gm-riding">
        {owner && <Player seat={owner} />}
        {!approved && <Badge tone="warn">Not yet approved</Badge>}
        <Badges character={character} canAct={approved} />
      </div>
    </li>
  );
}

function CharacterActions({ character, onDone }: { character: Character; onDone(): void }) {
  const fixed = { character: character.id };
  return (
    <div class="stack">
      <small>With no owner, the sheet is your secret. With one, the whole table can read it.</small>
      <CommandForm
        type="character.assign"
        initial={{ owner: character.owner }}
        submit="Assign"
        {...{ fixed, onDone }}
      />
      <CommandForm type="character.duplicate" submit="Duplicate" {...{ fixed, onDone }} />
      <div class="row">
        <CommandButton
          class="danger"
          confirm={`Take ${character.name} off the table?`}
          command={{ type: "character.remove", ...fixed }}
        >
          Remove
        </CommandButton>
      </div>
    </div>
  );
}
