/** The entries behind the chat's cards, which reach further back than the connection keeps. */

import { Signal } from "../../web/connection/signal";
import type { Table } from "../../web/connection/table";
import type { Entry } from "../../web/connection/wire";
import { fetchEntries } from "../../web/feed/history";

const PAGE = 200;
const FURTHEST_BACK = 1000;

/** It has no gaps, since any later entry may have amended or undone a card. */
class Backlog {
  private readonly entries = new Map<number, Entry>();
  private oldest = Infinity;
  private fetching = Promise.resolve();

  constructor(private readonly table: Table) {
    this.take(table.entries);
  }

  take(entries: Entry[]): void {
    for (const entry of entries) {
      if (entry.type !== "update") this.entries.set(entry.seq, entry);
      this.oldest = Math.min(this.oldest, entry.seq);
    }
  }

  find(seq: number | undefined): Entry | undefined {
    return seq === undefined ? undefined : this.entries.get(seq);
  }

  /** One at a time, so that all the cards on a page share its request. */
  reachBackTo(seq: number): void {
    if (!this.entries.size || this.table.seq - seq > FURTHEST_BACK) return;
    this.fetching = this.fetching.then(async () => {
      while (seq < this.oldest) {
        const page = await fetchEntries(this.table, "before", this.oldest, PAGE);
        if (!page.ok) return;
        if (!page.value.length) this.oldest = 0;
        this.take(page.value);
        backlog.changed.emit();
      }
    });
  }
}

export const backlog = { current: undefined as Backlog | undefined, changed: new Signal() };

export function keepBacklog(table: Table): void {
  function startAfresh() {
    backlog.current = new Backlog(table);
    backlog.changed.emit();
  }
  startAfresh();
  // "Hide secrets" resets the table, so the entries that hold them are dropped too.
  table.reset.on(startAfresh);
  table.arrived.on((entries) => {
    backlog.current?.take(entries);
    backlog.changed.emit();
  });
}
