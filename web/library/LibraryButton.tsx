import { useTable } from "../connection/hooks";
import type { Character } from "../generated/protocol";
import { DialogButton } from "../kit/Dialog";
import { lazy } from "../kit/lazy";

export const LazyLibrary = lazy(async () => (await import("./Library")).Library);

/** With no character, the GM can edit the library but nothing can be bought. */
export function LibraryButton({ character }: { character?: Character }) {
  const table = useTable();
  if (character && !table.controls(character)) return null;
  return (
    <DialogButton label="Library" class="small" title="Library" wide>
      {(close) => <LazyLibrary {...{ character, close }} />}
    </DialogButton>
  );
}
