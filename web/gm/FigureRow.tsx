import { Check, EllipsisVertical, Minus, Plus, ShieldHalf, X } from "lucide";
import type { ComponentChildren } from "preact";
import { useTable } from "../connection/hooks";
import type { Command } from "../connection/wire";
import type { Character, Figure, LastingRow } from "../generated/protocol";
import { CommandButton } from "../kit/commands";
import { DialogButton } from "../kit/Dialog";
import { Face } from "../kit/Face";
import { FigureHealth } from "../kit/figures";
import { Icon } from "../kit/Icon";
import { Slot } from "../kit/Slot";
import { signed } from "../kit/words";
import { DefenceChoices } from "../sheet/DefenceChip";
import { OwnModifiers } from "../sheet/modifiers";
import { TrueName } from "../sheet/TrueName";
import { FigureMenu, type Turn } from "./FigureMenu";
import type { Targets } from "./targets";
import "./roster.css";

export interface RowProps {
  targets: Targets;
  /** Calls on a character to act, whoever is up. */
  onAct(character: string): void;
}

interface Props extends RowProps {
  figure: Figure;
  /** Only in a fight. */
  turn?: Turn;
  /** What stands after the name. */
  status: ComponentChildren;
  /** In a fight, all that lasts on anyone. Out of one, the games' own badges stand there. */
  lasting?: LastingRow[];
}

/** One character: its face, its health and all that is on it. */
export function FigureRow({ figure, turn, status, lasting, targets, onAct }: Props) {
  const { character: id, name, down, shown } = figure;
  const character = useTable().records.find("character", id);
  const isPicked = targets.picked.includes(id);
  const others = targets.picked.filter((each) => each !== id);
  const inTurn = turn?.isUp ? "up" : turn?.place.has_gone ? "spent" : undefined;
  function pickAlone() {
    targets.pick([id]);
    if (shown !== undefined) onAct(id);
  }
  return (
    <li
      class={isPicked ? "gm-figure picked" : "gm-figure"}
      aria-label={name}
      aria-current={turn?.isUp || undefined}
    >
      <button
        type="button"
        class="of-face"
        aria-label={`Pick ${name} too`}
        aria-pressed={isPicked}
        onClick={() => targets.pick(isPicked ? others : [...others, id])}
      >
        <Face of={id} size={44} state={down ? "down" : inTurn} />
        {isPicked && <Icon of={Check} />}
      </button>
      <div class="gm-facts">
        <div class="row">
          <button
            type="button"
            class="gm-name"
            aria-label={`Pick ${name} alone`}
            onClick={pickAlone}
          >
            {name}
          </button>
          <TrueName of={id} />
          {status}
          {turn && shown === false && (
            <CommandButton
              class="badge secret"
              name={`Show ${name}, not yet seen`}
              title="Show to the players"
              command={{ type: "fight.show", character: id }}
            >
              not yet seen
            </CommandButton>
          )}
        </div>
        <div class="row gm-vitals">
          <Health figure={figure} isSkipped={!!turn} />
          {character && !down && <Defence {...{ figure, character }} />}
        </div>
      </div>
      <div class="gm-nudges">
        {character?.approved !== false && <Nudges figure={figure} />}
        <DialogButton
          label={<Icon of={EllipsisVertical} />}
          name={`More for ${name}`}
          class="quiet icon"
          title={name}
        >
          {(close) => <FigureMenu {...{ figure, turn, onAct, close }} />}
        </DialogButton>
      </div>
      <div class="row gm-effects">
        {character && <OwnModifiers character={id} />}
        {lasting?.map((row) => row.character === id && <Effect key={row.id} row={row} />)}
        {character && !turn && (
          <Slot name="badges" with={{ character, canAct: character.approved }} />
        )}
      </div>
    </li>
  );
}

function Health({ figure, isSkipped }: { figure: Figure; isSkipped: boolean }) {
  const { down } = figure;
  return (
    <>
      <FigureHealth of={figure} bare={down} />
      {down && <span class="health-words">{isSkipped ? "down, skipped" : "down"}</span>}
    </>
  );
}

function Defence({
  figure: { name, defence },
  character,
}: {
  figure: Figure;
  character: Character;
}) {
  const ability = defence?.name && `${defence.name} ${defence.level}`;
  const words = [ability, defence?.automatic === false && "asked"].filter(Boolean).join(", ");
  return (
    <DialogButton
      class="gm-defence"
      title={`When ${name} is attacked`}
      name={`Defence of ${name}: ${words || "none"}`}
      label={
        <>
          <Icon of={ShieldHalf} /> {words || "none"}
          {defence?.ability && (
            <Slot name="defenceStatus" with={{ character, ability: defence.ability }} />
          )}
        </>
      }
    >
      {(close) => <DefenceChoices {...{ character, close }} />}
    </DialogButton>
  );
}

function Nudges({ figure: { character, name } }: { figure: Figure }) {
  return (
    <>
      <CommandButton
        class="icon"
        name={`${name} takes 1 damage`}
        title="Takes 1 damage"
        command={{ type: "damage.take", character }}
      >
        <Icon of={Minus} />
      </CommandButton>
      <CommandButton
        class="icon"
        name={`${name} heals 1`}
        title="Heals 1"
        command={{ type: "damage.heal", character }}
      >
        <Icon of={Plus} />
      </CommandButton>
    </>
  );
}

function Effect({ row: { name, amount, until, end } }: { row: LastingRow }) {
  return (
    <span class="badge gm-effect accent">
      <span>
        <b>
          {amount ? `${signed(amount)} ` : ""}
          {name}
        </b>{" "}
        {until}
      </span>
      {end && (
        <CommandButton name={`End ${name}`} command={end as Command}>
          <Icon of={X} />
        </CommandButton>
      )}
    </span>
  );
}
