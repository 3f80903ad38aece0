import { useLayoutEffect } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Draft } from "../connection/table";
import type { Character } from "../generated/protocol";
import { DialogButton } from "../kit/layout";
import { RollBuilder } from "./RollBuilder";

interface Props {
  character: Character;
  /** What the builder starts from, in place of the character's last roll. */
  draft?: Draft;
}

/** A button for the roll builder, away from the sheet. */
export function RollDialog(props: Props & { label: string; name?: string; class: string }) {
  const { character, draft, ...button } = props;
  return (
    <DialogButton {...button} title={character.name}>
      {() => <BuilderWithDraft {...{ character, draft }} />}
    </DialogButton>
  );
}

function BuilderWithDraft({ character, draft }: Props) {
  const table = useTable();
  useLayoutEffect(() => draft && table.setDraft(character.id, draft), []);
  return <RollBuilder character={character} />;
}
