import { useLayoutEffect } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Draft } from "../connection/table";
import type { Character } from "../generated/protocol";
import { DialogButton } from "../kit/Dialog";
import { useDraft } from "../kit/useDraft";
import { isBlank } from "./drafts";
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

interface OffSheetProps extends Props, Sending {
  /** A name, as for `useDraft`, under which what is chosen is kept until it is sent. */
  keptAs?: string;
}

export function RollOffSheet({ character, draft = {}, keptAs, onSent, sendAs }: OffSheetProps) {
  const table = useTable();
  const known = useKnownTargets(character.id);
  const [kept, keep, discard] = useDraft(keptAs, draft);
  useLayoutEffect(() => {
    const giveBack = table.draftOffSheet(character.id, kept);
    const stop = table.drafted.on(() => {
      const chosen = table.draft(character.id);
      if (keptAs && !isBlank(chosen)) keep(chosen);
    });
    return () => {
      stop();
      giveBack();
    };
  }, []);
  const finish: Sending["onSent"] = (entry) => {
    discard();
    onSent?.(entry);
  };
  return <RollForm {...{ character, known, sendAs }} onSent={finish} offSheet />;
}
