import { useTable } from "../connection/hooks";
import type { Character } from "../generated/protocol";
import { CommandButton, CommandDialog } from "../kit/commands";

/** Disguises a secret character, or unmasks it. */
export function DisguiseButton({ character, close }: { character: Character; close(): void }) {
  const [disguise] = useTable().records.all("disguise", character.id);
  if (disguise) {
    return (
      <CommandButton command={{ type: "character.unmask", character: character.id }} onDone={close}>
        Unmask as {disguise.true_name}
      </CommandButton>
    );
  }
  return character.owner ? null : (
    <CommandDialog
      label="Disguise…"
      title={`A disguise for ${character.name}`}
      type="character.disguise"
      fixed={{ character: character.id }}
      submit="Disguise"
      onDone={close}
    >
      {() => <small>Every card uses this name and a plain face, until you unmask it.</small>}
    </CommandDialog>
  );
}
