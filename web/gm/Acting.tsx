import { X } from "lucide";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useAnswer, useTable } from "../connection/hooks";
import type { Command, Entry } from "../connection/wire";
import type { Character, Target, TurnOrder } from "../generated/protocol";
import { Chip } from "../kit/Chip";
import { CommandButton } from "../kit/commands";
import { Face } from "../kit/Face";
import { Icon } from "../kit/Icon";
import { Problem } from "../kit/layout";
import { percent } from "../kit/odds";
import { SentInSecret } from "../kit/SentInSecret";
import { RollDialog } from "../sheet/RollDialog";
import { type Known, knownCharacters } from "./targets";

const MOST_USES = 4;
const MOST_TARGETS = 6;
const IN_SECRET = { public: "", gm: " in private", blind: " blind" };

interface Props {
  character: string;
  order: Partial<TurnOrder>;
  onAct(character?: string): void;
}

/** Whoever acts now: pick an ability, click a target, and it is rolled. */
export function Acting({ character: id, order, onAct }: Props) {
  const table = useTable();
  const known = knownCharacters(table).find((each) => each.id === id);
  const character = table.records.find("character", id);
  if (!known) return null;
  const isUp = order.up === id;
  const declares = order.simultaneous && table.isInTheFight(id);
  const prompt = `Click a target to ${declares ? "declare" : "roll"}`;
  return (
    <section class="panel gm-acting" aria-label="Acting">
      <header>
        <Face of={id} size={48} state={isUp ? "up" : undefined} />
        <h2>
          {known.name} {isUp ? "is up" : declares ? "declares" : "acts"}
        </h2>
        {character && (
          <button type="button" class="quiet small" onClick={() => table.sheetWanted.emit(id)}>
            Sheet
          </button>
        )}
        {!isUp && !declares && (
          <button type="button" class="quiet icon" aria-label="Put away" onClick={() => onAct()}>
            <Icon of={X} />
          </button>
        )}
      </header>
      {character ? (
        <Attack character={character} prompt={prompt} />
      ) : (
        <UnseenAttack attacker={known} prompt={prompt} />
      )}
    </section>
  );
}

function Attack({ character, prompt }: { character: Character; prompt: string }) {
  const table = useTable();
  const { id, name } = character;
  const likeliest = useAnswer({ type: "fight.attacks", character: id }, id).value?.abilities ?? [];
  const uses = likeliest
    .slice(0, MOST_USES)
    .flatMap((ability) => table.records.find("ability", ability) ?? []);
  const [picked, setPicked] = useState<string>();
  const primary = (uses.find((each) => each.id === picked) ?? uses[0])?.id;
  const roll = primary ? { character: id, primary } : undefined;
  const visibility = table.defaultVisibility();
  const { value, refusal } = useAnswer(roll && { type: "fight.targets", character: id, roll });
  return (
    <>
      <fieldset class="row gm-uses">
        <legend class="eyebrow">Uses</legend>
        {uses.map((each) => (
          <Chip key={each.id} pressed={each.id === primary} onClick={() => setPicked(each.id)}>
            {each.name} {each.level}
          </Chip>
        ))}
        <RollDialog
          label="More…"
          name={`More rolls for ${name}`}
          class="quiet small"
          character={character}
          draft={{ primary }}
        />
      </fieldset>
      <Problem refusal={refusal} />
      {roll && value && (
        <TargetButtons
          targets={value.targets}
          prompt={prompt + IN_SECRET[visibility]}
          command={(target) => ({ ...roll, type: "roll", targets: [target], visibility })}
        />
      )}
    </>
  );
}

/** With secrets hidden, the server picks the ability, and no odds are shown. */
function UnseenAttack({ attacker, prompt }: { attacker: Known; prompt: string }) {
  const table = useTable();
  const characters = knownCharacters(table).flatMap(({ id }) => (id === attacker.id ? [] : id));
  const figures = useAnswer({ type: "fight.figures", characters }).value?.figures;
  const targets = figures?.map((figure) => ({
    ...figure,
    is_foe: figure.shown === undefined,
    in_fight: table.isInTheFight(figure.character),
  }));
  return (
    <>
      <small>Secrets are hidden, so it uses its likeliest attack.</small>
      {targets && (
        <TargetButtons
          targets={targets}
          prompt={prompt}
          command={(target) => ({ type: "fight.attack", character: attacker.id, target })}
        />
      )}
    </>
  );
}

interface TargetsProps {
  targets: Target[];
  prompt: ComponentChildren;
  command(target: string): Command;
}

/** Its standing foes, and everyone else on request. */
function TargetButtons({ targets, prompt, command }: TargetsProps) {
  const [showsAll, setShowsAll] = useState(false);
  const [sent, setSent] = useState<Entry>();
  const isFighting = targets.some((each) => each.in_fight);
  const likely = targets
    .filter(({ is_foe, down, in_fight }) => is_foe && !down && in_fight === isFighting)
    .slice(0, MOST_TARGETS);
  const others = targets.filter((each) => !likely.includes(each));
  return (
    <div class="stack tight">
      <div class="row between">
        <span class="eyebrow">{targets.length ? prompt : "Nobody to target"}</span>
        {others.length > 0 && (
          <button
            type="button"
            class="quiet gm-others"
            aria-expanded={showsAll}
            onClick={() => setShowsAll(!showsAll)}
          >
            {showsAll ? "Fewer" : `Others (${others.length})`}
          </button>
        )}
      </div>
      <div class="gm-targets">
        {[...likely, ...(showsAll ? others : [])].map(({ character, name, down, chance }) => (
          <CommandButton key={character} command={() => command(character)} onDone={setSent}>
            <Face of={character} size={30} state={down ? "down" : undefined} />
            <span>
              <span class="unseen">Attack </span>
              <b>{name}</b>{" "}
              {chance !== undefined && (
                <small title="The chance to hit, counting the defence">
                  {percent(chance)} to hit
                </small>
              )}
            </span>
          </CommandButton>
        ))}
      </div>
      <SentInSecret entry={sent} />
    </div>
  );
}
