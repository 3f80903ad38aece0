import {
  Ban,
  Dices,
  Hourglass,
  type IconNode,
  Inbox,
  Lock,
  Play,
  Scale,
  Swords,
  Undo2,
  X,
} from "lucide";
import { createPortal } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../kit/Icon";
import { useOnScreen, useSeen } from "../kit/seen";
import type { News } from "./news";
import "./banners.css";

const MOST_AT_ONCE = 3;
const STAYS_MS = 5000;
const MEASURES_MS = 100;
/** What a phone keeps at the foot of its screen. */
const DOCKED = ".table-page > .tabs, .newest-roll, .tray, .talk";

const ICONS: Record<News["kind"], IconNode> = {
  modifier: Scale,
  request: Dices,
  attack: Swords,
  declined: Undo2,
  refused: Ban,
  ready: Hourglass,
  turn: Play,
  whisper: Lock,
  queue: Inbox,
  return: Inbox,
};

interface Props {
  news: News[];
  /** The character whose sheet is showing. */
  showing?: string;
  onOpen(news: News): void;
  onDone(news: News): void;
}

/** News, over whatever the player is doing. It takes no focus, and moves nothing. */
export function Banners({ news, ...props }: Props) {
  const dialog = useTopDialog(news.length > 0);
  const floor = useFloor(news.length > 0);
  // What leaves by itself goes first, so that it never queues behind what stays.
  const shown = news.toSorted((a, b) => Number(a.waits) - Number(b.waits)).slice(0, MOST_AT_ONCE);
  const banners = (
    <section
      class="banners"
      aria-label="For you"
      aria-live="polite"
      style={{ "--floor": `${floor}px` }}
    >
      {shown.map((each) => (
        <Banner key={each.key} news={each} {...props} />
      ))}
    </section>
  );
  // A modal dialog covers and disables all that is outside it.
  return dialog && shown.length ? createPortal(banners, dialog) : banners;
}

function Banner({ news, showing, onOpen, onDone }: Omit<Props, "news"> & { news: News }) {
  const banner = useRef<HTMLDivElement>(null);
  useSeen(banner, news.modifier);
  // One that waits for the player stays, unless its sheet is there to take over.
  const stays = news.waits && showing !== news.character;
  useOnScreen(banner, STAYS_MS, stays ? undefined : news.key, () => onDone(news));
  return (
    <div class={`banner ${toneOf(news)}`} ref={banner}>
      <button type="button" onClick={() => onOpen(news)}>
        <Icon of={ICONS[news.kind]} />
        <span>{news.text}</span>
      </button>
      <button type="button" class="icon" aria-label="Dismiss" onClick={() => onDone(news)}>
        <Icon of={X} />
      </button>
    </div>
  );
}

function toneOf({ kind, modifier }: News): string {
  if (modifier) return modifier.value < 0 ? "bad" : "good";
  if (kind === "attack" || kind === "declined" || kind === "refused") return "bad";
  return kind === "turn" ? "warn" : "accent";
}

function useTopDialog(isWanted: boolean): Element | undefined {
  const [dialog, setDialog] = useState<Element>();
  useLayoutEffect(() => {
    const find = () => setDialog([...document.querySelectorAll("dialog[open]")].at(-1));
    if (!isWanted) return setDialog(undefined);
    const changes = new MutationObserver(find);
    changes.observe(document.body, { subtree: true, childList: true, attributeFilter: ["open"] });
    find();
    return () => changes.disconnect();
  }, [isWanted]);
  return dialog;
}

/** The height of all that is docked. It polls, as the tray grows and views change with no event. */
function useFloor(isWanted: boolean): number {
  const [floor, setFloor] = useState(0);
  useLayoutEffect(() => {
    if (!isWanted) return;
    function measure() {
      const boxes = [...document.querySelectorAll(DOCKED)].map((each) =>
        each.getBoundingClientRect(),
      );
      const tops = boxes.filter(({ height }) => height).map(({ top }) => top);
      setFloor(innerHeight - Math.min(innerHeight, ...tops));
    }
    measure();
    const timer = setInterval(measure, MEASURES_MS);
    return () => clearInterval(timer);
  }, [isWanted]);
  return floor;
}
