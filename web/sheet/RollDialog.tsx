import { useLayoutEffect } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Draft } from "../connection/table";
import type { Character } from "../generated/protocol";
import { DialogButton } from "../kit/Dialog";
import { RollForm, type Sending } from "./RollForm";
import { useKnownTargets } from "./Targets";

interface Props {
  character: Character;
  /** What the roll starts from. */
  draft?: Draft;
}

/** A button for all that the tray offers, away from the sheet. */
export function RollDialog(props: Props & { label: string; name?: string; class: string }) {
  const { character, draft, ...button } = props;
  return (
    <DialogButton {...button} title={character.name}>
      {(close) => <RollOffSheet {...{ character, draft }} onSent={close} />}
    </DialogButton>
  );
}

export function RollOffSheet({ character, draft = {}, onSent, sendAs }: Props & Sending) {
  const table = useTable();
  const known = useKnownTargets(character.id);
  useLayoutEffect(() => table.draftOffSheet(character.id, draft), []);
  return <RollForm {...{ character, known, onSent, sendAs }} offSheet />;
}
