import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useSender, useTable } from "../connection/hooks";
import type { AnyRecord } from "../generated/protocol";
import { SubmitRow } from "./buttons";
import { DialogButton } from "./Dialog";
import { Field, type Values } from "./fields";
import { Problem } from "./layout";
import { useDraft } from "./useDraft";
import { WithForms } from "./WithForms";

interface Props<R extends AnyRecord> {
  record: R;
  /** A field that the rules mark as correctable. */
  field: keyof R & string;
  /** What the value is, such as "Jet Pilot level". */
  name: string;
  children?: ComponentChildren;
}

/** A value on a sheet that its owner or the GM can click to change. Others just see it. */
export function Correctable<R extends AnyRecord>(props: Props<R>) {
  const table = useTable();
  const character = table.records.find("character", props.record.character ?? props.record.id);
  const shown = props.children ?? String(props.record[props.field] ?? "–");
  if (!character || !table.controls(character)) return <span>{shown}</span>;
  const title = `Change ${props.name}`;
  return (
    <DialogButton
      label={
        props.children ? (
          <>
            <span class="unseen">{title}: </span>
            {shown}
          </>
        ) : (
          shown
        )
      }
      class="correctable"
      name={props.children ? undefined : `${title}, now ${shown}`}
      title={title}
    >
      {(close) => (
        <WithForms>
          <Correction {...props} character={character.id} onDone={close} />
        </WithForms>
      )}
    </DialogButton>
  );
}

function Correction<R extends AnyRecord>(props: Props<R> & { character: string; onDone(): void }) {
  const table = useTable();
  const { record, character } = props;
  const current = (record as Values)[props.field];
  const { send, busy, refusal } = useSender();
  const [opened] = useState({ was: current, value: current });
  const [{ was, value }, setEdit] = useDraft(`correcting:${record.id}:${props.field}`, opened, {
    untilClosed: true,
    busy,
  });
  const field = table.catalogue.forms[`record:${record.record}`]?.fields.find(
    (each) => each.name === props.field,
  );
  if (!field) return null;
  const isOnlyOne = record.id === `${record.record}-of-${character}`;
  const waits =
    !table.isGm && field.sort !== "text" && table.records.find("character", character)?.approved;
  return (
    <form
      class="stack"
      onSubmit={async (event) => {
        event.preventDefault();
        const target = {
          character,
          record: isOnlyOne ? record.record : record.id,
          field: props.field,
        };
        const corrected = value ?? field.default ?? null;
        const entry = await send({
          type: "sheet.correct",
          ...target,
          was: was ?? "",
          value: corrected,
        });
        if (entry) return props.onDone();
        // A conflict's message gives the new value, so sending again is a choice to overwrite it.
        const latest = table.records.find(record.record, record.id) as Values | undefined;
        setEdit((edit) => ({ ...edit, was: latest?.[props.field] ?? current }));
      }}
    >
      <Field
        field={field}
        value={value}
        onChange={(typed) => setEdit({ was, value: typed })}
        character={character}
      />
      <Problem refusal={refusal} />
      <SubmitRow busy={busy}>{waits ? "Ask the GM" : "Change"}</SubmitRow>
    </form>
  );
}
