/** The whispers that a seat has yet to read. The browser keeps their numbers, never their words. */

import { Signal } from "../../web/connection/signal";
import type { Table } from "../../web/connection/table";
import type { Entry } from "../../web/connection/wire";
import { fetchEntries } from "../../web/feed/history";
import { StoredValue } from "../../web/kit/stored";

interface Mailbox {
  /** Each whisper up to this entry has been read, or else is among the `unread`. */
  noticed: number;
  unread: number[];
}

/** By table and seat. */
const mailboxes = new StoredValue<Record<string, Mailbox>>("localStorage", "whispers");

export class UnreadWhispers {
  readonly changed = new Signal();
  private found = new Map<number, Entry>();

  constructor(private readonly table: Table) {
    table.reset.on(() => void this.findAgain());
    table.arrived.on((entries) => this.take(entries));
    mailboxes.onChangeElsewhere(() => this.changed.emit());
    void this.findAgain();
  }

  get entries(): Entry[] {
    return this.found.size ? this.mailbox.unread.flatMap((seq) => this.found.get(seq) ?? []) : [];
  }

  /** With secrets hidden the feed has no whispers, so looking at it reads none. */
  markRead(): void {
    if (this.table.discreet) return;
    this.found.clear();
    this.keep({ ...this.mailbox, unread: [] });
  }

  private get key(): string {
    return `${this.table.tableId}:${this.table.seatId}`;
  }

  private get mailbox(): Mailbox {
    return mailboxes.get()?.[this.key] ?? { noticed: this.table.seq, unread: [] };
  }

  private keep(mailbox: Mailbox): void {
    mailboxes.set({ ...mailboxes.get(), [this.key]: mailbox });
    this.changed.emit();
  }

  private take(entries: Entry[]): void {
    const whispers = entries.filter(
      ({ message, seat }) => message?.to && seat !== this.table.seatId,
    );
    if (!whispers.length) return;
    for (const whisper of whispers) this.found.set(whisper.seq, whisper);
    const { noticed, unread } = this.mailbox;
    const numbers = whispers.map(({ seq }) => seq);
    this.keep({
      noticed: Math.max(noticed, ...numbers),
      unread: [...new Set([...unread, ...numbers])],
    });
  }

  /** After a snapshot, which has only the latest entries. */
  private async findAgain(): Promise<void> {
    const { table } = this;
    this.found = new Map();
    if (!table.seatId) return;
    const { found, mailbox } = this;
    this.keep(mailbox);
    if (table.discreet) return;
    this.take(
      table.entries.filter(({ seq }) => seq > mailbox.noticed || mailbox.unread.includes(seq)),
    );
    for (const seq of mailbox.unread.filter((each) => !found.has(each))) {
      const page = await fetchEntries(table, "after", seq - 1, 1);
      if (found !== this.found || !page.ok) return;
      if (this.mailbox.unread.includes(seq))
        this.take(page.value.filter((entry) => entry.seq === seq));
    }
  }
}
