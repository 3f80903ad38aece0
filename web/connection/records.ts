import type { AnyRecord, Records } from "../generated/protocol";

/** The records that this seat may see, indexed by id, by kind and by character. */
export class RecordStore {
  private readonly byId = new Map<string, AnyRecord>();
  private readonly byTag = new Map<string, Map<string, AnyRecord>>();
  private readonly lists = new Map<string, Map<string | undefined, AnyRecord[]>>();

  write(id: string, record: AnyRecord | null): void {
    const tag = (record ?? this.byId.get(id))?.record;
    if (!tag) return;
    const ofTag = this.byTag.get(tag) ?? new Map<string, AnyRecord>();
    this.byTag.set(tag, ofTag);
    this.lists.delete(tag);
    for (const records of [this.byId, ofTag]) {
      if (record) records.set(id, record);
      else records.delete(id);
    }
  }

  withId(id: string): AnyRecord | undefined {
    return this.byId.get(id);
  }

  find<Tag extends keyof Records>(tag: Tag, id: string | undefined): Records[Tag] | undefined {
    return this.byTag.get(tag)?.get(id ?? "") as Records[Tag] | undefined;
  }

  /** Oldest first. The array stays the same one until a record of that kind changes. */
  all<Tag extends keyof Records>(tag: Tag, character?: string): Records[Tag][] {
    const lists = this.lists.get(tag) ?? this.buildLists(tag);
    return (lists.get(character) ?? NONE) as Records[Tag][];
  }

  /** The sorted records of one kind: each character's by its id, and all of them by `undefined`. */
  private buildLists(tag: string): Map<string | undefined, AnyRecord[]> {
    const records = [...(this.byTag.get(tag)?.values() ?? [])];
    records.sort((a, b) => (a.id < b.id ? -1 : 1));
    const lists = new Map<string | undefined, AnyRecord[]>([[undefined, records]]);
    for (const record of records) {
      if (!record.character) continue;
      const ofCharacter = lists.get(record.character) ?? [];
      ofCharacter.push(record);
      lists.set(record.character, ofCharacter);
    }
    this.lists.set(tag, lists);
    return lists;
  }
}

const NONE: AnyRecord[] = [];
