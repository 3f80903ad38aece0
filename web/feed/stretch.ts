import { Signal } from "../connection/signal";
import type { Table } from "../connection/table";
import type { Entry, Refusal } from "../connection/wire";
import { fetchEntries, LONGEST_PAGE } from "./history";

const STEP = 40;
const MOST_SHOWN = 3 * STEP;

/** The stretch of the log that is on screen. It slides either way, and never grows past a limit. */
export class Stretch {
  /** Newest first. */
  entries: Entry[] = [];
  hasOlder = false;
  /** While there are newer entries than these, arrivals are left for later. */
  hasNewer = false;
  busy = false;
  refusal?: Refusal;
  readonly changed = new Signal();

  private room = STEP;
  private restarts = 0;

  constructor(
    private readonly table: Table,
    private readonly wanted: (entry: Entry) => boolean,
  ) {
    this.restart();
  }

  /** Returns the function that stops following. */
  follow(): () => void {
    const stops = [
      this.table.reset.on(() => this.restart()),
      this.table.arrived.on((entries) => this.take(entries)),
    ];
    return () => {
      this.restarts++;
      for (const stop of stops) stop();
    };
  }

  /** Back to the newest, forgetting all that was fetched. */
  restart(): void {
    this.restarts++;
    this.entries = [];
    this.room = STEP;
    this.hasOlder = (this.table.entries[0]?.seq ?? 1) > 1;
    this.hasNewer = false;
    this.busy = false;
    this.refusal = undefined;
    this.take(this.table.entries);
  }

  async showOlder(): Promise<void> {
    const from = this.entries.at(-1)?.seq ?? this.table.seq + 1;
    this.room = MOST_SHOWN;
    await this.search("before", from, (found, hasMore) => {
      const entries = [...this.entries, ...found];
      this.hasOlder = hasMore;
      this.hasNewer ||= entries.length > MOST_SHOWN;
      this.entries = entries.slice(-MOST_SHOWN);
    });
  }

  async showNewer(): Promise<void> {
    await this.search("after", this.entries[0]?.seq ?? 0, (found, hasMore) => {
      this.putOnTop(found);
      this.hasNewer = hasMore;
      this.take(this.table.entries);
    });
  }

  private take(arrived: Entry[]): void {
    const newest = this.entries[0]?.seq ?? 0;
    if (!this.hasNewer)
      this.putOnTop(arrived.filter((each) => each.seq > newest && this.wanted(each)));
    this.changed.emit();
  }

  private putOnTop(oldestFirst: Entry[]): void {
    const entries = [...oldestFirst.toReversed(), ...this.entries];
    // What is being paged from must stay, or there would be a gap above the page that arrives.
    const room = this.busy ? entries.length : this.room;
    this.hasOlder ||= entries.length > room;
    this.entries = entries.slice(0, room);
  }

  /** Finds a step's worth of wanted entries, nearest first, however far away they are. */
  private async search(
    side: "before" | "after",
    from: number,
    use: (found: Entry[], hasMore: boolean) => void,
  ): Promise<void> {
    if (this.busy) return;
    const restarts = this.restarts;
    this.busy = true;
    this.changed.emit();
    const found: Entry[] = [];
    let edge: number | undefined = from;
    for (let limit = 2 * STEP; edge !== undefined && found.length <= STEP; limit = LONGEST_PAGE) {
      const page = await fetchEntries(this.table, side, edge, limit);
      if (restarts !== this.restarts) return;
      this.refusal = page.ok ? undefined : page.error;
      if (!page.ok) break;
      const nearestFirst: Entry[] = side === "before" ? page.value.toReversed() : page.value;
      found.push(...nearestFirst.filter(this.wanted));
      edge = nearestFirst.at(-1)?.seq;
    }
    this.busy = false;
    use(found.slice(0, STEP), edge !== undefined);
    this.changed.emit();
  }
}
