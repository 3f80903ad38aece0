import { Signal } from "../connection/signal";
import type { Table } from "../connection/table";
import type { Entry, Refusal } from "../connection/wire";
import { fetchEntries, LONGEST_PAGE } from "./history";

const PAGE_SIZE = 40;
const MOST_SHOWN = 3 * PAGE_SIZE;
const TYPING_PAUSE_MS = 300;

const fillsAPage = (found: Entry[]) => found.length > PAGE_SIZE;

/** The part of the log that is on screen. It pages in both directions, and has a limited size. */
export class FeedWindow {
  /** Newest first. */
  entries: Entry[] = [];
  hasOlder = false;
  /**
   * True when the window has been paged back from the newest entry. Arrivals are then not added.
   */
  hasNewer = false;
  busy = false;
  refusal?: Refusal;
  readonly changed = new Signal();

  private capacity = PAGE_SIZE;
  private generation = 0;

  constructor(
    private readonly table: Table,
    private readonly wanted: (entry: Entry) => boolean,
    /** A search that matches nothing recent goes back through the log by itself, this far. */
    private readonly searchesBackTo?: number,
  ) {
    this.restart();
  }

  get looksFurther(): boolean {
    return (
      this.searchesBackTo !== undefined && this.hasOlder && !this.entries.length && !this.refusal
    );
  }

  /** Returns the function that stops following. */
  follow(): () => void {
    const stops = [
      this.table.reset.on(() => this.reload()),
      this.table.arrived.on((entries) => this.addArrivals(entries)),
    ];
    const pause = setTimeout(() => this.looksFurther && this.showOlder(), TYPING_PAUSE_MS);
    return () => {
      this.generation++;
      clearTimeout(pause);
      for (const stop of stops) stop();
    };
  }

  /** Back to the newest, forgetting all that was fetched. */
  restart(): void {
    this.generation++;
    this.entries = [];
    this.capacity = PAGE_SIZE;
    this.hasOlder = (this.table.entries[0]?.seq ?? 1) > (this.searchesBackTo || 1);
    this.hasNewer = false;
    this.busy = false;
    this.refusal = undefined;
    this.addArrivals(this.table.entries);
  }

  /**
   * After a snapshot, the seat may see more or less of each entry. The same stretch is fetched
   * again while the old cards stay up, so that the reader keeps their place.
   */
  private async reload(): Promise<void> {
    const oldest = this.entries.at(-1)?.seq;
    if (this.capacity === PAGE_SIZE || !oldest || oldest > this.table.seq) {
      this.restart();
      if (this.looksFurther) await this.showOlder();
      return;
    }
    const newest = this.hasNewer ? (this.entries[0]?.seq ?? 0) : Infinity;
    this.generation++;
    this.busy = false;
    // From the newest, because it is later entries that say which are undone or amended.
    const isEnough = (_: Entry[], reached: number) => reached <= oldest;
    await this.search("before", this.table.seq + 1, isEnough, (found) => {
      if (this.refusal) return this.restart();
      const same = found.filter(({ seq }) => seq >= oldest && seq <= newest);
      this.hasNewer ||= same.length > MOST_SHOWN;
      this.entries = same.slice(-MOST_SHOWN);
      this.addArrivals(this.table.entries);
    });
  }

  async showOlder(): Promise<void> {
    const from = this.entries.at(-1)?.seq ?? this.table.seq + 1;
    const last = this.searchesBackTo ?? 0;
    const isEnough = (found: Entry[], reached: number) => fillsAPage(found) || reached <= last;
    this.capacity = MOST_SHOWN;
    await this.search("before", from, isEnough, (all) => {
      const found = all.slice(0, PAGE_SIZE);
      const hasMore = fillsAPage(all) || Boolean(this.refusal);
      const entries = [...this.entries, ...found];
      this.hasOlder = hasMore;
      this.hasNewer ||= entries.length > MOST_SHOWN;
      this.entries = entries.slice(-MOST_SHOWN);
    });
  }

  async showNewer(): Promise<void> {
    await this.search("after", this.entries[0]?.seq ?? 0, fillsAPage, (found) => {
      this.prepend(found.slice(0, PAGE_SIZE));
      this.hasNewer = fillsAPage(found) || Boolean(this.refusal);
      this.addArrivals(this.table.entries);
    });
  }

  private addArrivals(arrived: Entry[]): void {
    const newest = this.entries[0]?.seq ?? 0;
    if (!this.hasNewer)
      this.prepend(arrived.filter((each) => each.seq > newest && this.wanted(each)));
    this.changed.emit();
  }

  private prepend(oldestFirst: Entry[]): void {
    const entries = [...oldestFirst.toReversed(), ...this.entries];
    // Nothing is trimmed while a page is being fetched, or a gap would open between it and these
    // entries.
    const capacity = this.busy ? entries.length : this.capacity;
    this.hasOlder ||= entries.length > capacity;
    this.entries = entries.slice(0, capacity);
  }

  /** Fetches the entries that pass the filter, nearest first, until it has enough or the log ends. */
  private async search(
    side: "before" | "after",
    from: number,
    isEnough: (found: Entry[], reached: number) => boolean,
    use: (found: Entry[]) => void,
  ): Promise<void> {
    if (this.busy) return;
    const generation = this.generation;
    this.busy = true;
    this.changed.emit();
    const found: Entry[] = [];
    let cursor: number | undefined = from;
    for (
      let limit = 2 * PAGE_SIZE;
      cursor !== undefined && !isEnough(found, cursor);
      limit = LONGEST_PAGE
    ) {
      const page = await fetchEntries(this.table, side, cursor, limit);
      if (generation !== this.generation) return;
      this.refusal = page.ok ? undefined : page.error;
      if (!page.ok) break;
      const nearestFirst: Entry[] = side === "before" ? page.value.toReversed() : page.value;
      found.push(...nearestFirst.filter(this.wanted));
      cursor = nearestFirst.at(-1)?.seq;
    }
    this.busy = false;
    use(found);
    this.changed.emit();
  }
}
