import {
  Coins,
  Dices,
  Hourglass,
  type IconNode,
  Medal,
  Quote,
  Sparkles,
  Sprout,
  Star,
  Swords,
} from "lucide";
import type { ComponentChildren } from "preact";
import { useTable } from "../connection/hooks";
import { isHero } from "../feed/sides";
import type { Recap, RecapLine, Topic } from "../generated/protocol";
import { faceIn } from "../kit/acquaintance";
import { Chip } from "../kit/Chip";
import { Face } from "../kit/Face";
import { Icon } from "../kit/Icon";
import { Empty } from "../kit/layout";
import { counted } from "../kit/words";
import "./sessions.css";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const ICONS: Record<Topic, IconNode> = {
  highlights: Star,
  aloud: Quote,
  fights: Swords,
  rolls: Dices,
  unexpected: Sparkles,
  awards: Medal,
  loot: Coins,
  growth: Sprout,
};

interface Props {
  recap: Recap;
  /** The GM's controls for a starred entry. */
  besideStar?(line: RecapLine): ComponentChildren;
}

export function RecapPage({ recap, besideStar }: Props) {
  const { number, title, began, ended } = recap;
  return (
    <article class="recap" aria-label={`Recap of session ${number}`}>
      <header>
        <p class="eyebrow">{title ? `Session ${number}` : recap.table}</p>
        <h2>{title ?? `Session ${number}`}</h2>
        {began && ended && (
          <p class="muted">{WHEN.formatRange(new Date(began), new Date(ended))}</p>
        )}
        <div class="row">
          {recap.is_going_on && <Chip tone="good">Going on now</Chip>}
          {recap.game_time && <Chip icon={Hourglass}>{recap.game_time} of game time</Chip>}
          <Chip icon={Dices}>{counted(recap.rolls, "roll")}</Chip>
        </div>
        <ul class="present" aria-label="At the table">
          {recap.present.map(({ name, is_gm, characters }, index) => (
            <li key={index}>
              {Object.keys(characters).map((id) => (
                <Face key={id} of={id} size={40} />
              ))}
              <span>
                <strong>{Object.values(characters).join(", ") || name}</strong>
                <small>{is_gm ? "ran the game" : Object.keys(characters).length > 0 && name}</small>
              </span>
            </li>
          ))}
        </ul>
        {recap.paragraph && <p class="foreword">{recap.paragraph}</p>}
      </header>
      {!recap.parts.length && <Empty>Fights, notable rolls, loot and growth appear here.</Empty>}
      <div class="parts">
        {recap.parts.map(({ topic, title, lines, more }) => (
          <section key={topic} class={topic} aria-label={title}>
            <h3 class="eyebrow">
              <Icon of={ICONS[topic]} /> {title}
            </h3>
            <ul>
              {lines.map((line, index) => (
                <Line key={`${line.seq} ${index}`} line={line}>
                  {topic === "highlights" && besideStar?.(line)}
                </Line>
              ))}
            </ul>
            {more > 0 && <small>And {more} more, which the feed has.</small>}
          </section>
        ))}
      </div>
    </article>
  );
}

function Line({ line, children }: { line: RecapLine; children?: ComponentChildren }) {
  const table = useTable();
  // A foe's success is no good news, so only the party's rolls are coloured.
  const isFoes = line.character && !isHero(table, line.character);
  return (
    <li>
      {line.character && <Face of={faceIn(table, line.character, line.seq)} size={32} />}
      <div>
        <p class="said">
          <span>{line.text}</span>
          {line.verdict && (
            <strong class={`came-out is-${isFoes ? "neutral" : line.tone}`}>{line.verdict}</strong>
          )}
        </p>
        {line.detail && <small>{line.detail}</small>}
        {line.note && <p class="gm-note">{line.note}</p>}
        {children}
      </div>
    </li>
  );
}
