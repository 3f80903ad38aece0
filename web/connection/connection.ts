import { io, type Socket } from "socket.io-client";
import type { AnyRecord } from "../generated/protocol";
import { CardStore } from "./cards";
import { askBeforeLeaving } from "./leaving";
import { RecordStore } from "./records";
import { Signal } from "./signal";
import {
  type Command,
  type CommandResult,
  type Entry,
  fitsInAMessage,
  LARGEST_MESSAGE,
  PROTOCOL,
  type Presence,
  type QueryResult,
  type Refused,
  refused,
  type Snapshot,
} from "./wire";

export type Status = "connecting" | "online" | "reconnecting" | "refused" | "mismatched";

export interface Address {
  /** The address of the page, with any path prefix and a trailing slash. */
  server: string;
  token: string;
  /** Extra fields for the socket's `auth` payload. */
  auth?: Record<string, unknown>;
}

/** Tells the server which release a page is from, so that it can ask an older one to reload. */
const PAGE_GENERATION = 2;
const KEPT_ENTRIES = 200;
const ACK_TIMEOUT_MS = 6000;
const RESEND_DELAY_MS = 500;
/** After this long, play has moved on, and a command would take its sender by surprise. */
const MOST_MINUTES_UNANSWERED = 10;
const RETRYABLE_CODES = ["unavailable", "rate_limited"];

export interface Outgoing {
  id: string;
  command: Command;
  /** When the user gave it, by `Date.now()`. */
  madeAt: number;
}

/** One seat's live copy of its table. It resumes by itself, and sends each command exactly once. */
export class Connection {
  status: Status = "connecting";
  /** Why the status is "refused" or "mismatched", or why commands are being held up. */
  trouble = "";
  /** Whether it was refused because the GM has removed its seat. */
  wasRemoved = false;
  tableId = "";
  seatId = "";
  seq = 0;
  /** Rises whenever a record changes. */
  revision = 0;
  private sharedRevision = 0;
  private readonly ownRevisions = new Map<string, number>();
  records = new RecordStore();
  cards = new CardStore();
  /** The most recent, oldest first. Older ones are paged over HTTP. */
  entries: Entry[] = [];
  presence: Presence = { online: [], spectators: 0, seen: {} };
  /** The GM's "Hide secrets" switch, for sharing the screen. See `setDiscreet`. */
  discreet = false;
  /** From hiding secrets until the next snapshot, the records say nothing of what is at the table. */
  isBlank = false;
  /** The commands that wait for an answer, by id, oldest first. */
  readonly unanswered = new Map<string, Outgoing>();

  /** Fires when the status, the records or who is present changes. */
  readonly changed = new Signal();
  readonly arrived = new Signal<Entry[]>();
  /** Fires when the records and entries are replaced as a whole, as by a snapshot. */
  readonly reset = new Signal();
  readonly unansweredChanged = new Signal();
  readonly socket: Socket;
  /** Is told of entries as they come, and may give a promise that they wait for, as for 3D dice. */
  holdBack?: (entries: Entry[]) => Promise<unknown> | undefined;

  /** Resolves once all the entries that are held back have been applied. */
  private held?: Promise<void>;
  /** The server's token for the newest entry here. With `seq`, it lets a reconnection resume. */
  private mark = "";
  protected closed = false;

  constructor(readonly address: Address) {
    const url = new URL("socket.io", address.server);
    this.socket = io(url.origin, {
      path: url.pathname,
      transports: ["websocket"],
      forceNew: true,
      autoConnect: false,
      reconnectionDelay: 300,
      reconnectionDelayMax: 2000,
      auth: (give) => give(this.credentials()),
    });
    // This opens only the line. The token goes with `socket.connect()`.
    this.socket.io.open();
    this.socket.on("snapshot", (snapshot: Snapshot) => this.applySnapshot(snapshot));
    this.socket.on("entries", (entries: Entry[]) => this.takeEntries(entries));
    this.socket.on("presence", (presence: Presence) => {
      this.presence = presence;
      this.changed.emit();
    });
    this.socket.on("connect", () => {
      // With no mark to resume from, it is the snapshot that brings the connection online.
      if (this.mark) this.setStatus("online");
    });
    this.socket.on("connect_error", (error: Error & { data?: { removed?: boolean } }) => {
      this.wasRemoved = Boolean(error.data?.removed);
      if (!this.socket.active) this.setStatus("refused", error.message);
    });
    this.socket.on("disconnect", (reason) => {
      if (reason === "io client disconnect") return;
      this.setStatus("reconnecting");
      // Socket.IO does not reconnect after the server disconnects it. Connecting again either
      // works, or gets the reason for the refusal.
      if (reason === "io server disconnect") this.socket.connect();
    });
  }

  /** Resolves with the answer, resending the same id through an outage. */
  async send(command: Command, id = randomId(), madeAt = Date.now()): Promise<CommandResult> {
    this.unanswered.set(id, { id, command, madeAt });
    this.unansweredChanged.emit();
    const delivery = this.deliver<CommandResult & { ok: true }>({ ...command, id }, madeAt);
    if (this.status === "reconnecting") askBeforeLeaving(delivery);
    const answer = await delivery;
    this.unanswered.delete(id);
    this.unansweredChanged.emit();
    await this.held;
    return answer;
  }

  /** Previews a command, or asks a question. */
  query<T>(command: Command): Promise<QueryResult<T>> {
    return this.deliver({ ...command, preview: true });
  }

  /** Tells the GM that this seat has had every modifier up to this entry on screen. */
  markSeen(seq: number): void {
    this.socket.emit("seen", { seq });
  }

  /** A discreet connection keeps its rights, but is sent only what a spectator may see. */
  setDiscreet(discreet: boolean): void {
    this.discreet = discreet;
    this.mark = "";
    if (discreet) this.forgetAllButSeats();
    this.socket.disconnect().connect();
    this.changed.emit();
  }

  close(): void {
    this.closed = true;
    this.socket.disconnect();
    this.changed.emit();
  }

  /** Drops the secrets at once, since the snapshot without them may be slow to arrive. */
  private forgetAllButSeats(): void {
    const kept = [...this.records.all("seat"), ...this.records.all("table")];
    this.records = new RecordStore();
    for (const record of kept) this.records.write(record.id, record);
    this.entries = [];
    this.isBlank = true;
    this.sharedRevision = ++this.revision;
    this.reset.emit();
  }

  private credentials(): object {
    const { token, auth } = this.address;
    const resume = this.mark ? { after: this.seq, mark: this.mark } : {};
    const discreet = this.discreet && { discreet: true };
    return { ...auth, token, page: PAGE_GENERATION, ...resume, ...discreet };
  }

  private async deliver<Answer extends { ok: true } | Refused>(
    message: object,
    madeAt?: number,
  ): Promise<Answer | Refused> {
    if (!fitsInAMessage(message)) {
      return refused("too_large", `That is more than the ${LARGEST_MESSAGE / 1024} KiB allowed.`);
    }
    while (await this.waitUntilOnline()) {
      if (madeAt && Date.now() - madeAt > MOST_MINUTES_UNANSWERED * 60_000) {
        const why = `Something you did went unanswered for over ${MOST_MINUTES_UNANSWERED} minutes`;
        return refused("unavailable", `${why}, so it was not sent again. Check the feed for it.`);
      }
      const answer: Answer | undefined = await this.socket
        .timeout(ACK_TIMEOUT_MS)
        .emitWithAck("command", message)
        .catch(() => undefined);
      const error = answer && !answer.ok ? (answer as Refused).error : undefined;
      this.setStatus(this.status, error?.code === "unavailable" ? error.message : undefined);
      if (answer && !RETRYABLE_CODES.includes(error?.code ?? "")) return answer;
      await new Promise((resolve) => setTimeout(resolve, RESEND_DELAY_MS));
    }
    return refused("unauthorized", this.trouble || "This window has left the table.");
  }

  /** Waits while connecting. False if the connection was refused or closed. */
  private async waitUntilOnline(): Promise<boolean> {
    while (!this.closed && ["connecting", "reconnecting"].includes(this.status)) {
      await new Promise<void>((resolve) => {
        const stop = this.changed.on(() => {
          stop();
          resolve();
        });
      });
    }
    return !this.closed && this.status === "online";
  }

  /** With no `reason`, an unchanged status other than "online" keeps the one that it had. */
  protected setStatus(status: Status, reason?: string): void {
    const keepsReason = status === this.status && status !== "online";
    const trouble = reason ?? (keepsReason ? this.trouble : "");
    if (status === this.status && trouble === this.trouble) return;
    this.status = status;
    this.trouble = trouble;
    this.changed.emit();
  }

  protected applySnapshot(snapshot: Snapshot, status: Status = "online"): void {
    if (snapshot.protocol !== PROTOCOL) {
      const age = snapshot.protocol > PROTOCOL ? "older" : "newer";
      this.socket.disconnect();
      this.setStatus("mismatched", `This copy of Rollwire is ${age} than the server's. Update it.`);
      return;
    }
    this.isBlank = false;
    this.records = new RecordStore();
    for (const [id, record] of Object.entries(snapshot.records)) this.records.write(id, record);
    this.tableId = snapshot.table;
    this.seatId = snapshot.seat;
    this.seq = snapshot.seq;
    this.mark = snapshot.mark;
    this.entries = snapshot.entries;
    this.cards = new CardStore();
    this.cards.take(snapshot.entries);
    this.status = status;
    this.trouble = "";
    this.sharedRevision = ++this.revision;
    this.reset.emit();
    this.changed.emit();
  }

  /** Like `revision`, but changes to other characters' records do not raise it. */
  revisionOf(character: string): number {
    return Math.max(this.sharedRevision, this.ownRevisions.get(character) ?? 0);
  }

  private countChange(changed: AnyRecord | undefined): void {
    this.revision++;
    const character = changed?.record === "character" ? changed.id : changed?.character;
    if (character) this.ownRevisions.set(character, this.revision);
    else if (changed?.record !== "footnote") this.sharedRevision = this.revision;
  }

  private takeEntries(entries: Entry[]): void {
    const wait = this.holdBack?.(entries);
    if (!wait && !this.held) {
      this.applyEntries(entries);
      return;
    }
    const { records } = this;
    const held = Promise.allSettled([this.held, wait]).then(() => {
      if (this.held === held) this.held = undefined;
      // A reconnection may have sent them again meanwhile, or a snapshot taken their place.
      const fresh = entries.filter(({ seq }) => seq > this.seq);
      if (fresh.length && records === this.records) this.applyEntries(fresh);
    });
    this.held = held;
  }

  private applyEntries(entries: Entry[]): void {
    const before = this.revision;
    for (const entry of entries) {
      const changes = Object.entries(entry.changes ?? {});
      for (const [id, record] of changes) {
        this.countChange(record ?? this.records.withId(id));
        this.records.write(id, record);
      }
      // A notice may be all that is sent of a secret change, such as a foe going down.
      if (entry.notices) this.revision++;
      // With no record to say whose change it was, it may be anyone's.
      if (entry.notices && !changes.length) this.sharedRevision = this.revision;
      this.seq = entry.seq;
      this.mark = entry.mark;
    }
    this.entries = [...this.entries, ...entries].slice(-KEPT_ENTRIES);
    this.cards.take(entries);
    if (this.revision !== before || entries.some((entry) => entry.redrawn)) this.changed.emit();
    this.arrived.emit(entries);
  }
}

/** `crypto.randomUUID` is missing on plain http, where Foundry often runs. */
function randomId(): string {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((word) => word.toString(36)).join("");
}
