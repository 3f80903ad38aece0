import { Skull, Sparkles, Zap } from "lucide";
import { useTable } from "../../connection/hooks";
import { Deed, RollHeadline } from "../../feed/RollCard";
import { isHero } from "../../feed/sides";
import { facesText } from "../../feed/words";
import type { Action, Figure } from "../../generated/protocol";
import { actionOn } from "../../kit/acquaintance";
import { Face, hueOf } from "../../kit/Face";
import { healthWord } from "../../kit/figures";
import { Icon } from "../../kit/Icon";
import { type Moment, momentsOn, type Toast } from "./toastQueue";
import "./toasts.css";

export function ToastCard({ toast: { card, harmed, rose, told } }: { toast: Toast }) {
  const action = actionOn(useTable(), card);
  if (card?.speech) {
    return (
      <div class="toast spoken">
        <p>
          <strong>{card.speech.who}</strong> {card.speech.text}
        </p>
      </div>
    );
  }
  const moments = momentsOn(card).filter(({ key }) => !told?.includes(key));
  if (action) return <RollToast note={card?.note} {...{ action, harmed, moments }} />;
  return harmed[0] ? <HealthToast figure={harmed[0]} rose={rose} /> : null;
}

interface RollToastProps {
  action: Action;
  harmed: Figure[];
  moments: Moment[];
  note?: string;
}

function RollToast({ action, harmed, moments, note }: RollToastProps) {
  const table = useTable();
  const { character, twist, against = [] } = action;
  // A no-break space keeps "Raider 3" on one line.
  const headline = action.headline?.replace(/ (?=\d)/g, "\u00a0");
  return (
    <div class={`toast ${hueOf(table, character)}`}>
      {moments.map((moment) => (
        <MomentBanner key={moment.key} moment={moment} />
      ))}
      {action.outcome ? (
        <RollHeadline action={{ ...action, headline }} />
      ) : (
        <PlainHeadline action={action} />
      )}
      {twist && (
        <p class="afterword">
          Second d10: {twist.face}. <strong>{twist.label}</strong>
        </p>
      )}
      {against.map(({ target, name, applied }) => {
        const figure = harmed.find((each) => each.character === target);
        const news = [
          applied !== undefined && `takes ${applied || "no"} damage`,
          figure && `is ${healthWord(figure)}`,
        ];
        return (
          news.some(Boolean) && (
            <p key={target} class={`harm ${isHero(table, target) ? "bad" : "good"}`}>
              {name} {news.filter(Boolean).join(" and ")}
            </p>
          )
        );
      })}
      {note && <p class="afterword">Amended by the GM</p>}
    </div>
  );
}

function PlainHeadline({ action }: { action: Action }) {
  return (
    <span class={`headline ${action.tone}`}>
      <span class="what">
        <Deed action={action} />
        {action.attempt && <em>{action.attempt}</em>}
        <small class="arithmetic">{facesText(action.dice, ", ")}</small>
      </span>
      <span class="verdict">
        <strong>{action.verdict}</strong>
      </span>
    </span>
  );
}

/** A miracle or a disaster. */
function MomentBanner({ moment: { twist, of, name } }: { moment: Moment }) {
  const isLucky = twist.momentous === "good";
  return (
    <p class={`moment ${isHero(useTable(), of) === isLucky ? "good" : "bad"}`}>
      <Icon of={isLucky ? Sparkles : Zap} />
      {twist.label} for {name}
    </p>
  );
}

/** A fall, a recovery from one, or a wound that no card on the stream has dealt. */
function HealthToast({ figure, rose }: { figure: Figure; rose?: boolean }) {
  const { character, name, down } = figure;
  const tone = isHero(useTable(), character) === Boolean(rose) ? "good" : "bad";
  return (
    <div class={`toast ${down ? "fall" : "wound"} ${tone}`}>
      <Face of={character} />
      <p class="harm">
        {name} is {rose ? "up again" : healthWord(figure)}
      </p>
      {down && <Icon of={Skull} />}
    </div>
  );
}
