import { useTable } from "../connection/hooks";
import type { Character } from "../generated/protocol";
import { DialogButton } from "./Dialog";
import { Face } from "./Face";
import { lazy } from "./lazy";

const LookForm = lazy(async () => (await import("./LookForm")).LookForm);

/** A face that its owner or the GM can tap to change. Others just see it. */
export function FaceButton({ character, size }: { character: Character; size?: number }) {
  const face = <Face of={character.id} size={size} />;
  if (!useTable().controls(character)) return face;
  const title = `Change the look of ${character.name}`;
  return (
    <DialogButton label={face} class="of-face" name={title} title={title}>
      {(close) => <LookForm character={character} onDone={close} />}
    </DialogButton>
  );
}
