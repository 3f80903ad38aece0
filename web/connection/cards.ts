import type { Card } from "../generated/protocol";
import type { Entry } from "./wire";

/** The newest card that the server has sent for each entry. */
export class CardStore {
  private readonly redrawn = new Map<number, { card: Card; sentIn: number }>();

  /** Entries can come in any order, since history is fetched backwards. */
  take(entries: Entry[]): void {
    for (const { seq, redrawn = [] } of entries) {
      for (const card of redrawn) {
        const held = this.redrawn.get(card.seq)?.sentIn ?? 0;
        if (seq > held) this.redrawn.set(card.seq, { card, sentIn: seq });
      }
    }
  }

  of(entry: Entry): Card | undefined {
    return this.redrawnAt(entry.seq) ?? entry.card;
  }

  /** Undefined for an entry that nothing has happened to since. */
  redrawnAt(seq: number): Card | undefined {
    return this.redrawn.get(seq)?.card;
  }
}
