import type { Character, Game, Records, RollIn, Visibility } from "../generated/protocol";
import { fetchCatalogue, fetchOutline, type KnownCatalogue, recordDefaults } from "./catalogue";
import { type Address, Connection } from "./connection";
import { call, type HttpResult, type RequestOptions } from "./http";
import { inPlainWords } from "./refusals";
import { Signal } from "./signal";
import {
  type Command,
  type CommandResult,
  type QueryResult,
  type Refused,
  refused,
  type Snapshot,
} from "./wire";

export type Draft = Partial<Omit<RollIn, "type" | "character">>;

/** How long a table may be on screen without its socket before that counts as trouble. */
const USUAL_HANDSHAKE_MS = 3000;
const REFETCH_DELAY_MS = 1000;

/** The table as views use it: the connection, the catalogue, and each character's unsent roll. */
export class Table extends Connection {
  /** Fires with a character's id. The page or Foundry then brings that sheet into view. */
  readonly sheetWanted = new Signal<string>();
  readonly drafted = new Signal<string>();
  /** Fires with a refusal that has no control left to show it. */
  readonly refusedUnseen = new Signal<Refused["error"]>();

  /** `open` returns the table with all of it, and `load` with its outline. */
  catalogue!: KnownCatalogue;

  /** Who sees a roll when its draft does not say. In Foundry it follows the visibility menu. */
  defaultVisibility: () => Visibility = () => "public";

  /** Whom a roll is aimed at when its draft does not say. In Foundry, the targeted tokens. */
  pointedAt: () => string[] = () => [];

  /** Why a view's command should not be sent. In Foundry, the tokens may give a reason. */
  objection?: (command: Command) => string | undefined;

  private readonly drafts = new Map<string, Draft>();
  private readonly sentDrafts = new WeakSet<Draft>();
  private readonly draftingOffSheet = new Set<string>();
  private readonly queries = new Map<string, Promise<QueryResult<unknown>>>();
  private queriesRevision = 0;
  private catalogueHash?: string;
  private completing?: Promise<void>;

  /** The table is still connecting when it is returned: watch its status. */
  static async open(address: Address): Promise<HttpResult<Table>> {
    // The socket's handshake and the catalogue travel at the same time.
    const table = new Table(address);
    const opened = await table.openWith(fetchCatalogue(address.server));
    if (opened.ok) table.socket.connect();
    return opened;
  }

  /**
   * As `open`, for a page that is waiting to be drawn. The first snapshot comes over HTTP, which
   * compresses it and needs no handshake, and the socket resumes from there. The catalogue's
   * outline stands in for the whole, which would hold up the rest.
   */
  static async load(
    address: Address,
    { catalogueHash, discreet }: { catalogueHash: string; discreet: boolean },
  ): Promise<HttpResult<Table>> {
    const table = new Table(address);
    table.discreet = discreet;
    table.catalogueHash = catalogueHash;
    const [, opened] = await Promise.all([
      table.fetchSnapshot(),
      table.openWith(fetchOutline(address.server, catalogueHash)),
    ]);
    return opened;
  }

  private async openWith(
    fetching: Promise<HttpResult<KnownCatalogue>>,
  ): Promise<HttpResult<Table>> {
    const catalogue = await fetching;
    if (!catalogue.ok) {
      this.close();
      return catalogue;
    }
    this.catalogue = catalogue.value;
    return { ok: true, value: this };
  }

  get hasWholeCatalogue(): boolean {
    return !this.catalogue.choices;
  }

  /** Resolves after one try. If that fails, it goes on trying while the table is open. */
  async completeCatalogue(): Promise<void> {
    if (this.hasWholeCatalogue || this.closed) return;
    this.completing ??= fetchCatalogue(this.address.server, this.catalogueHash).then((whole) => {
      if (whole.ok) {
        this.catalogue = whole.value;
        this.changed.emit();
        return;
      }
      setTimeout(() => {
        this.completing = undefined;
        void this.completeCatalogue();
      }, REFETCH_DELAY_MS);
    });
    await this.completing;
  }

  /** If it is not given, the socket brings a snapshot, or the reason why there is none. */
  private async fetchSnapshot(): Promise<void> {
    const snapshot = await this.call<Snapshot>(`api/snapshot?discreet=${this.discreet}`);
    if (snapshot.ok) this.applySnapshot(snapshot.value, "connecting");
    if (this.closed || this.status === "mismatched") return;
    this.socket.connect();
    setTimeout(() => {
      if (this.status === "connecting") this.setStatus("reconnecting");
    }, USUAL_HANDSHAKE_MS);
  }

  /** Undefined for a spectator. */
  get seat(): Records["seat"] | undefined {
    return this.records.find("seat", this.seatId);
  }

  get isGm(): boolean {
    return this.seat?.role === "gm";
  }

  plays(game: Game | undefined): boolean {
    return !game || this.one("table").games.includes(game);
  }

  get ownCharacters(): Character[] {
    return this.records.all("character").filter(({ owner }) => owner === this.seatId);
  }

  controls(character: Character): boolean {
    return this.isGm || character.owner === this.seatId;
  }

  isInTheFight(character: string): boolean {
    return this.records.all("fighter", character).length > 0;
  }

  /**
   * The only record of its kind at the table, or on a character. If none is stored, one with the
   * defaults.
   */
  one<Tag extends keyof Records>(tag: Tag, character?: string): Records[Tag] {
    const id = character ? `${tag}-of-${character}` : tag;
    const stored = this.records.find(tag, id);
    if (stored) return stored;
    return { ...recordDefaults(this.catalogue, tag), record: tag, id, character } as Records[Tag];
  }

  override async send(command: Command, id?: string, madeAt?: number): Promise<CommandResult> {
    const answer = await super.send(command, id, madeAt);
    return answer.ok ? answer : this.reworded(answer, command);
  }

  /** As `send`, for a command from one of the views. */
  async sendUnlessObjected(command: Command): Promise<CommandResult> {
    const words = this.objection?.(command);
    return words ? refused("refused", words) : this.send(command);
  }

  override async query<T>(command: Command): Promise<QueryResult<T>> {
    const answer = await super.query<T>(command);
    return answer.ok ? answer : this.reworded(answer, command);
  }

  private async reworded({ error }: Refused, { type }: Command): Promise<Refused> {
    await this.completeCatalogue();
    const { catalogue, records } = this;
    return { ok: false, error: inPlainWords(error, { catalogue, records, type }) };
  }

  /** Calls an HTTP route with this seat's token. */
  call<T>(path: string, request: RequestOptions = {}): Promise<HttpResult<T>> {
    return call<T>(this.address.server, path, { token: this.address.token, ...request });
  }

  /** As `query`, but views that ask the same thing at the same moment share one answer. */
  sharedQuery<T>(command: Command): Promise<QueryResult<T>> {
    if (this.queriesRevision !== this.revision) this.queries.clear();
    this.queriesRevision = this.revision;
    const key = JSON.stringify(command);
    const query =
      this.queries.get(key) ?? this.query(command).finally(() => this.queries.delete(key));
    this.queries.set(key, query);
    return query as Promise<QueryResult<T>>;
  }

  /** Resolves once the shared queries that are on their way have been answered. */
  async answered(): Promise<void> {
    await Promise.all(this.queries.values());
  }

  draft(character: string): Draft {
    return this.drafts.get(character) ?? {};
  }

  setDraft(character: string, draft: Draft): void {
    this.drafts.set(character, draft);
    this.drafted.emit(character);
  }

  /** Blank while its roll is on its way, since that roll is kept among the unanswered commands. */
  unsentDraft(character: string): Draft {
    const draft = this.draft(character);
    return this.sentDrafts.has(draft) ? {} : draft;
  }

  /** Marks the draft as sent. The function returned takes the mark off, for a refused roll. */
  markDraftSent(character: string): () => void {
    const draft = this.draft(character);
    this.sentDrafts.add(draft);
    this.drafted.emit(character);
    return () => {
      this.sentDrafts.delete(draft);
      this.drafted.emit(character);
    };
  }

  /** Blank while a dialog has the draft, so that one roll is not shown in two forms. */
  draftOnSheet(character: string): Draft {
    return this.draftingOffSheet.has(character) ? {} : this.draft(character);
  }

  /** Starts a roll in a dialog. The function returned gives the sheet its own roll back. */
  draftOffSheet(character: string, draft: Draft): () => void {
    const onSheet = this.draft(character);
    this.draftingOffSheet.add(character);
    this.setDraft(character, draft);
    return () => {
      this.draftingOffSheet.delete(character);
      this.setDraft(character, onSheet);
    };
  }

  /** Shows the character's sheet, with this roll in its tray. */
  openRoll(character: string, draft: Draft = this.draft(character)): void {
    this.setDraft(character, draft);
    this.sheetWanted.emit(character);
  }
}
