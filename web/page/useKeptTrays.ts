import { useLayoutEffect } from "preact/hooks";
import type { Draft, Table } from "../connection/table";
import { StoredValue } from "../kit/stored";
import { isBlank } from "../sheet/drafts";

/** Unsent rolls outlast a reload, since a phone drops a page that has been out of sight. */
export function useKeptTrays(table: Table): void {
  useLayoutEffect(() => {
    const name = `trays:${table.tableId}:${table.seatId}`;
    const stored = new StoredValue<Record<string, Draft>>("sessionStorage", name);
    for (const [character, draft] of Object.entries(stored.get() ?? {})) {
      if (isBlank(table.draft(character))) table.setDraft(character, draft);
    }
    return table.drafted.on((character) => {
      const { [character]: _, ...others } = stored.get() ?? {};
      const draft = table.unsentDraft(character);
      stored.set(isBlank(draft) ? others : { ...others, [character]: draft });
    });
  }, [table]);
}
