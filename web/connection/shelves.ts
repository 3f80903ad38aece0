import type { AnyRecord, Records } from "../generated/protocol";

/** The records that this seat may see, sorted into kinds. */
export class Shelves {
  private readonly byId = new Map<string, AnyRecord>();
  private readonly byTag = new Map<string, Map<string, AnyRecord>>();
  private readonly lists = new Map<string, Map<string | undefined, AnyRecord[]>>();

  write(id: string, record: AnyRecord | null): void {
    const tag = (record ?? this.byId.get(id))?.record;
    if (!tag) return;
    const shelf = this.byTag.get(tag) ?? new Map<string, AnyRecord>();
    this.byTag.set(tag, shelf);
    this.lists.delete(tag);
    for (const records of [this.byId, shelf]) {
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
    const lists = this.lists.get(tag) ?? this.sort(tag);
    return (lists.get(character) ?? NONE) as Records[Tag][];
  }

  private sort(tag: string): Map<string | undefined, AnyRecord[]> {
    const records = [...(this.byTag.get(tag)?.values() ?? [])];
    records.sort((a, b) => (a.id < b.id ? -1 : 1));
    const lists = new Map<string | undefined, AnyRecord[]>([[undefined, records]]);
    for (const record of records) {
      if (!record.character) continue;
      if (!lists.get(record.character)?.push(record)) lists.set(record.character, [record]);
    }
    this.lists.set(tag, lists);
    return lists;
  }
}

const NONE: AnyRecord[] = [];
