import { Crosshair, X } from "lucide";
import { useState } from "preact/hooks";
import { useAnswer } from "../connection/hooks";
import type { Draft } from "../connection/table";
import type { Target } from "../generated/protocol";
import { Chip } from "../kit/Chip";
import { healthWord } from "../kit/figures";
import { Icon } from "../kit/Icon";
import { Checks } from "../kit/inputs";

const MOST_OFFERED = 4;

/** Whom a character can roll against. With no character, nothing is asked. */
export function useKnownTargets(character: string | undefined): Target[] {
  const question = character ? ({ type: "fight.targets", character } as const) : undefined;
  return useAnswer(question).value?.targets ?? [];
}

function withHealth(target: Target): string {
  return target.word === "unhurt" ? target.name : `${target.name} · ${healthWord(target)}`;
}

export function targetsInWords(targets: Target[]): string {
  return targets.length > 2
    ? `${targets.length} targets`
    : targets.map((t) => t.name).join(" and ");
}

interface Props {
  known: Target[];
  chosen: Target[];
  change(parts: Draft): void;
}

/** In a fight, one tap aims at one standing foe. Anyone else, or several, are ticked in a list. */
export function Targets({ known, chosen, change }: Props) {
  const [showsAll, setShowsAll] = useState(false);
  const foes = known.filter((each) => each.in_fight && each.is_foe && !each.down);
  const offered = known.filter(
    (each) => foes.slice(0, MOST_OFFERED).includes(each) || chosen.includes(each),
  );
  const aimAt = (targets: string[]) => change({ targets, harmless: undefined });
  if (!known.length) return null;
  if (showsAll || !offered.length) {
    return (
      <Checks
        label="Targets"
        choices={known.map((each) => ({ value: each.character, label: withHealth(each) }))}
        value={chosen.map((each) => each.character)}
        onChange={(targets = []) => {
          setShowsAll(true);
          aimAt(targets);
        }}
      />
    );
  }
  return (
    <fieldset class="row" aria-label="Targets">
      {offered.map((each) => (
        <Chip
          key={each.character}
          icon={chosen.includes(each) ? Crosshair : undefined}
          pressed={chosen.includes(each)}
          onClick={() => aimAt([each.character])}
        >
          {withHealth(each)}
        </Chip>
      ))}
      {chosen.length > 0 && (
        <button
          type="button"
          class="chip faint"
          aria-label="No target"
          title="No target"
          onClick={() => aimAt([])}
        >
          <Icon of={X} />
        </button>
      )}
      <button type="button" class="chip faint" onClick={() => setShowsAll(true)}>
        Other…
      </button>
    </fieldset>
  );
}
