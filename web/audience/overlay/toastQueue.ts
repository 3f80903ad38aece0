/** Which cards are on the stream, and which wait for room. None is ever dropped unseen. */

import { Signal } from "../../connection/signal";
import type { Entry } from "../../connection/wire";
import type { Card, Figure, Scoreboard, Twist } from "../../generated/protocol";
import { foesOn } from "../scoreboard";

const MOST_SHOWN = 3;
/** How long a card stays while others wait, so that the stream does not fall far behind. */
const HURRIED_MS = 4000;

export interface Toast {
  key: number;
  card?: Card;
  /** Those whose word for their health has changed, by this card's blow if there is a card. */
  harmed: Figure[];
  /** They were down, and are so no longer. */
  rose?: boolean;
  /** The keys of the moments that its card had when it was last on the stream. */
  told?: string[];
  /** When it was shown, or last had something new to say. Absent while it waits. */
  since?: number;
}

export interface Moment {
  key: string;
  twist: Twist;
  /** The character who rolled it. */
  of?: string;
  name: string;
}

/** A card's miracles and disasters: the roll's own, and those of the defences against it. */
export function momentsOn(card: Card | undefined): Moment[] {
  const { twist, character, who = "", against = [] } = card?.action ?? {};
  const twists = [
    { key: "roll", twist, of: character, name: who },
    ...against.map(({ defence_twist, target, name }) => ({
      key: target ?? name,
      twist: defence_twist,
      of: target,
      name,
    })),
  ];
  return twists.flatMap(({ twist, ...roller }) => (twist?.momentous ? [{ twist, ...roller }] : []));
}

export class ToastQueue {
  readonly changed = new Signal();
  board?: Scoreboard;
  private toasts: Toast[] = [];
  /** By character, the card of the blow that a change in their health would come from. */
  private readonly blows = new Map<string, number>();
  /** By card, the moments that have had their time, and are no news if it comes back. */
  private readonly told = new Map<number, string[]>();
  private room = MOST_SHOWN;
  private keys = 0;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly stayMs: number) {}

  get shown(): Toast[] {
    return this.toasts.filter(({ since }) => since !== undefined);
  }

  takeEntries(entries: Entry[]): void {
    for (const { type, redrawn = [], card } of entries) {
      // Damage that is dealt by hand is no card's doing.
      if (type === "damage.take") this.blows.clear();
      for (const each of card ? [...redrawn, card] : redrawn) this.takeCard(each);
    }
    this.advance();
  }

  takeBoard(board: Scoreboard): void {
    const before = new Map(figuresOn(this.board).map((each) => [each.character, each]));
    this.board = board;
    for (const figure of figuresOn(board)) {
      const was = before.get(figure.character);
      if (was && was.word !== figure.word) this.takeHarm(figure, was);
    }
    this.advance();
  }

  /** For when the cards do not fit: the newest waits until another has left. */
  holdBackNewest(): void {
    const { shown } = this;
    const newest = shown.at(-1);
    if (!newest || shown.length < 2) return;
    newest.since = undefined;
    this.room = shown.length - 1;
    this.advance();
  }

  close(): void {
    clearTimeout(this.timer);
  }

  /** A card that is redrawn after it has left, as by a late defence, comes back. */
  private takeCard(card: Card): void {
    const held = this.toasts.find((each) => each.card?.seq === card.seq);
    // An amendment has a card of its own, which takes this one's place.
    const stands = (card.action || card.speech) && !card.undone_by && !card.amended;
    if (!stands) this.remove(held);
    else if (held) this.renew(held, { card });
    else this.toasts.push({ key: this.keys++, card, harmed: [], told: this.told.get(card.seq) });
    // Applying a card's damage redraws it, so the blow is the last one drawn, not the last rolled.
    for (const { target, hurts } of card.action?.against ?? []) {
      if (stands && hurts) this.blows.set(target, card.seq);
    }
  }

  private takeHarm(figure: Figure, was: Figure): void {
    const { character } = figure;
    const isWorse =
      figure.down || was.word === "unhurt" || (figure.word === "badly_hurt" && !was.down);
    // What was said of them before no longer holds if they have been healed, or the blow undone.
    for (const toast of isWorse ? [] : this.toasts) {
      toast.harmed = toast.harmed.filter((each) => each.character !== character);
      if (!toast.card && !toast.harmed.length) this.remove(toast);
    }
    if (!isWorse && !was.down) return;
    const blow = this.toasts.find(({ card }) => card && card.seq === this.blows.get(character));
    if (blow && !figure.down && !was.down) {
      const others = blow.harmed.filter((each) => each.character !== character);
      this.renew(blow, { harmed: [...others, figure] });
    } else this.toasts.push({ key: this.keys++, harmed: [figure], rose: was.down });
  }

  private renew(toast: Toast, news: Partial<Toast>): void {
    Object.assign(toast, news);
    if (toast.since !== undefined) toast.since = performance.now();
  }

  private remove(toast: Toast | undefined): void {
    if (!toast) return;
    this.toasts = this.toasts.filter((each) => each !== toast);
    this.room = MOST_SHOWN;
  }

  private advance(): void {
    const now = performance.now();
    for (const toast of this.shown.filter((each) => this.leavesAt(each) <= now)) {
      const moments = momentsOn(toast.card).map(({ key }) => key);
      if (toast.card && moments.length) this.told.set(toast.card.seq, moments);
      this.remove(toast);
    }
    for (const toast of this.toasts.slice(0, this.room)) toast.since ??= now;
    const leaving = this.shown.map((toast) => this.leavesAt(toast));
    clearTimeout(this.timer);
    if (leaving.length) this.timer = setTimeout(() => this.advance(), Math.min(...leaving) - now);
    this.changed.emit();
  }

  private leavesAt({ since = 0 }: Toast): number {
    const othersWait = this.toasts.length > this.room;
    return since + (othersWait ? Math.min(HURRIED_MS, this.stayMs) : this.stayMs);
  }
}

function figuresOn(board: Scoreboard | undefined): Figure[] {
  return board ? [...board.party, ...foesOn(board)] : [];
}
