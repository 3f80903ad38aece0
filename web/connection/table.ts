import type {
  Catalogue,
  Character,
  Game,
  Records,
  RollIn,
  Visibility,
} from "../generated/protocol";
import { type Address, Connection } from "./connection";
import { type Answered, call, type Request } from "./http";
import { Signal } from "./signal";
import type { Command, Looked } from "./wire";

export type Draft = Partial<Omit<RollIn, "type" | "character">>;

/** The table as views use it: the connection, the catalogue, and each character's unsent roll. */
export class Table extends Connection {
  /** The page, or Foundry, answers this by bringing that character's sheet into view. */
  readonly sheetWanted = new Signal<string>();
  readonly drafted = new Signal<string>();

  /** Who sees a roll when its draft does not say. Foundry answers from its chat menu. */
  defaultVisibility: () => Visibility = () => "public";

  private readonly drafts = new Map<string, Draft>();
  private readonly looks = new Map<string, Promise<Looked<unknown>>>();
  private looksRevision = 0;

  constructor(
    address: Address,
    readonly catalogue: Catalogue,
  ) {
    super(address);
  }

  /** The table is still connecting when it is returned: watch its status. */
  static async open(address: Address): Promise<Answered<Table>> {
    const catalogue = await call<Catalogue>(address.server, "api/catalogue");
    return catalogue.ok ? { ok: true, value: new Table(address, catalogue.value) } : catalogue;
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

  controls(character: Character): boolean {
    return this.isGm || character.owner === this.seatId;
  }

  /** The only record of its kind at the table, or on a character. Until stored, it is its defaults. */
  one<Tag extends keyof Records>(tag: Tag, character?: string): Records[Tag] {
    const id = character ? `${tag}-of-${character}` : tag;
    const stored = this.records.find(tag, id);
    if (stored) return stored;
    const fields = this.catalogue.forms[`record:${tag}`]?.fields ?? [];
    const defaults = Object.fromEntries(fields.map((field) => [field.name, field.default]));
    return { ...defaults, record: tag, id, character };
  }

  /** An HTTP route, as this seat. */
  call<T>(path: string, request: Request = {}): Promise<Answered<T>> {
    return call<T>(this.address.server, path, { token: this.address.token, ...request });
  }

  /** As `look`, but views that ask the same thing at the same moment share one answer. */
  sharedLook<T>(command: Command): Promise<Looked<T>> {
    if (this.looksRevision !== this.revision) this.looks.clear();
    this.looksRevision = this.revision;
    const key = JSON.stringify(command);
    const look = this.looks.get(key) ?? this.look(command).finally(() => this.looks.delete(key));
    this.looks.set(key, look);
    return look as Promise<Looked<T>>;
  }

  draft(character: string): Draft {
    return this.drafts.get(character) ?? {};
  }

  setDraft(character: string, draft: Draft): void {
    this.drafts.set(character, draft);
    this.drafted.emit(character);
  }

  /** Shows the character's roll builder, filled in. */
  openRoll(character: string, draft: Draft = this.draft(character)): void {
    this.setDraft(character, draft);
    this.sheetWanted.emit(character);
  }
}
