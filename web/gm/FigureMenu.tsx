import { useTable } from "../connection/hooks";
import type { Command } from "../connection/wire";
import type { Character, Figure, Place } from "../generated/protocol";
import { CommandButton, CommandDialog } from "../kit/commands";
import { Slot } from "../kit/Slot";
import { ActionCounter } from "../sheet/fight";
import { DamagePad, RuleDown } from "../sheet/harm";
import { DisguiseButton } from "./DisguiseButton";

export interface Turn {
  place: Place;
  position: number;
  of: number;
  isUp: boolean;
}

interface Props {
  figure: Figure;
  turn?: Turn;
  onAct(character: string): void;
  close(): void;
}

/** The rarer things that the GM does to one character. */
export function FigureMenu({ figure, turn, onAct, close }: Props) {
  const table = useTable();
  const { character: id, shown } = figure;
  const character = table.records.find("character", id);
  const closing = (act: () => void) => () => {
    close();
    act();
  };
  return (
    <div class="stack">
      <div class="row">
        {character && turn && <Slot name="badges" with={{ character, canAct: true }} />}
      </div>
      <div class="row">
        {character?.approved !== false && (
          <button type="button" onClick={closing(() => onAct(id))}>
            Attack or roll
          </button>
        )}
        {character && (
          <button type="button" onClick={closing(() => table.sheetWanted.emit(id))}>
            Open the sheet
          </button>
        )}
        {shown !== undefined && (
          <CommandButton
            command={{ type: "fight.show", character: id, shown: !shown }}
            onDone={close}
          >
            {shown ? "Hide from the players" : "Show to the players"}
          </CommandButton>
        )}
        {character && <DisguiseButton {...{ character, close }} />}
        {/* With secrets hidden a foe has no sheet, and so no pad. */}
        {!character && <RuleDown character={id} down={figure.down} onDone={close} />}
      </div>
      {character?.approved && <DamagePad {...{ character, close }} />}
      {turn && <InTheFight {...{ turn, close }} />}
      {character && <Ownership {...{ character, close }} />}
    </div>
  );
}

function InTheFight({ turn: { place, position, of }, close }: { turn: Turn; close(): void }) {
  const table = useTable();
  const { discreet } = table;
  const { character, has_gone } = place;
  const button = (label: string, command: Command) => (
    <CommandButton command={command} onDone={close}>
      {label}
    </CommandButton>
  );
  const move = (to: number) => ({ type: "fight.move", character, to }) as const;
  return (
    <fieldset class="row">
      <legend>In the fight</legend>
      {button(has_gone ? "Another turn" : "End the turn", {
        type: "fight.done",
        character,
        back: has_gone,
        round: table.one("fight").round,
      })}
      {/* With secrets hidden the order omits secret fighters, so these positions would be wrong. */}
      {!discreet && position > 1 && button("Move up", move(position - 1))}
      {!discreet && position < of && button("Move down", move(position + 1))}
      {!discreet && position > 2 && button("Go first", move(1))}
      {button("Take out", { type: "fight.leave", character })}
      <ActionCounter place={place} canAct />
    </fieldset>
  );
}

function Ownership({ character, close }: { character: Character; close(): void }) {
  const shared = { fixed: { character: character.id }, onDone: close };
  return (
    <fieldset class="row">
      <legend>The sheet</legend>
      <CommandDialog
        label="Give to…"
        title={`Who plays ${character.name}?`}
        type="character.assign"
        initial={{ owner: character.owner }}
        submit="Assign"
        {...shared}
      >
        {() => (
          <small>
            With no owner, the sheet is your secret. With one, the whole table can read it.
          </small>
        )}
      </CommandDialog>
      <CommandDialog
        label="Duplicate…"
        title={`A secret copy of ${character.name}`}
        type="character.duplicate"
        submit="Duplicate"
        {...shared}
      />
      <CommandButton
        class="danger"
        confirm={`Take ${character.name} off the table?`}
        command={{ type: "character.remove", ...shared.fixed }}
      >
        Remove
      </CommandButton>
    </fieldset>
  );
}
