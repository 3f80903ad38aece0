/** Controls that send a command and show its refusal beside themselves. */

import type { ComponentChildren } from "preact";
import { type Preview, priceShown, usePreview, useSender, useTable } from "../connection/hooks";
import type { Command, Entry, Refusal } from "../connection/wire";
import type { Commands } from "../generated/protocol";
import { ConfirmButton, SubmitRow } from "./buttons";
import { DialogButton } from "./Dialog";
import { Differences } from "./Differences";
import { Fields, shownFields } from "./fields";
import { Problem } from "./layout";
import { useFormValue } from "./useFormValue";
import { WithForms } from "./WithForms";

const REFUSAL_LINGERS_MS = 4000;

interface CommandButtonProps {
  /** A function, if it depends on something that can change without the button being drawn again. */
  command: Command | (() => Command);
  class?: string;
  /** The button's accessible name, when its label alone would not tell it from others. */
  name?: string;
  title?: string;
  /** A question that the user must confirm before the command is sent. */
  confirm?: string;
  onDone?(entry: Entry): void;
  children: ComponentChildren;
}

/** A button that sends one command. */
export function CommandButton(props: CommandButtonProps) {
  const { send, busy, refusal, clear } = useSender();
  if (props.confirm) {
    return (
      <ConfirmButton
        label={props.children}
        class={props.class}
        name={props.name}
        question={props.confirm}
      >
        {(close) => (
          <CommandButton
            command={props.command}
            class="danger"
            onDone={(entry) => {
              close();
              props.onDone?.(entry);
            }}
          >
            {props.children}
          </CommandButton>
        )}
      </ConfirmButton>
    );
  }
  return (
    <>
      <button
        type="button"
        class={props.class}
        title={props.title}
        aria-label={props.name}
        aria-busy={busy}
        onBlur={() => setTimeout(clear, REFUSAL_LINGERS_MS)}
        onClick={async () => {
          const entry = await send(
            typeof props.command === "function" ? props.command() : props.command,
          );
          if (entry) props.onDone?.(entry);
        }}
      >
        {props.children}
      </button>
      <Problem refusal={refusal} answersAPress />
    </>
  );
}

type Parts<Type extends keyof Commands> = Partial<Omit<Commands[Type], "type">>;

type OwnInputs<Type extends keyof Commands> = (
  value: Parts<Type>,
  change: (parts: Parts<Type>) => void,
  refusal?: Refusal,
) => ComponentChildren;

interface CommandFormProps<Type extends keyof Commands> {
  type: Type;
  /** Fields whose values the caller gives. They are not drawn. */
  fixed?: Parts<Type>;
  initial?: Parts<Type>;
  only?: (keyof Commands[Type] & string)[];
  omit?: (keyof Commands[Type] & string)[];
  /** The ids of records that its fields do not offer. */
  but?: string[];
  submit: string;
  /** Shows what the command would say, such as its price, before it is sent. */
  preview?: boolean;
  /** For a form that takes long to fill in: what is typed is kept even when it is closed. */
  keepsDraft?: boolean;
  onDone?(entry: Entry): void;
  /** Inputs of your own, drawn above the generated ones. */
  children?: OwnInputs<Type>;
  /** The same, below them. */
  after?: OwnInputs<Type>;
}

/** A form for a command, drawn from the catalogue. */
export function CommandForm<Type extends keyof Commands>(props: CommandFormProps<Type>) {
  return (
    <WithForms form={`type:${props.type}`}>
      <DrawnForm {...props} />
    </WithForms>
  );
}

function DrawnForm<Type extends keyof Commands>(props: CommandFormProps<Type>) {
  const table = useTable();
  const { type, fixed = {}, only, but } = props;
  const initial = props.initial ?? {};
  // An edit, which has a `was`, keeps its draft when what it edits is changed by someone else.
  const startsFrom = "was" in initial ? undefined : initial;
  const { send, busy, refusal, clear } = useSender();
  const [value, setValue, discard] = useFormValue<Parts<Type>>(
    // Two forms for one command, such as Pay and Earn, differ in their buttons.
    JSON.stringify([type, fixed, startsFrom, props.keepsDraft || props.submit]),
    initial,
    { untilClosed: !props.keepsDraft, busy },
  );
  const command = { ...value, ...fixed, type } as Command & Record<string, unknown>;
  const character = command.character as string | undefined;
  const form = `type:${type}`;
  const isComplete = table.catalogue.forms[form]?.fields.every(
    (field) => !field.required || command[field.name ?? ""] !== undefined,
  );
  const preview = usePreview(props.preview && isComplete ? command : undefined);
  // A preview's "invalid" is not shown, since the user may still be filling in the form.
  const problem = refusal ?? (preview.refusal?.code === "invalid" ? undefined : preview.refusal);
  const omit = [...Object.keys(fixed), ...(props.omit ?? [])];
  const shown = shownFields(table, { form, only, omit });
  const isBesideItsField = shown.some(
    (field) => problem?.fields?.[field.name ?? ""] && field.sort !== "list",
  );
  function change(parts: Parts<Type>) {
    clear();
    setValue((old) => ({ ...old, ...parts }));
  }
  return (
    <form
      class="stack"
      onSubmit={async (event) => {
        event.preventDefault();
        event.stopPropagation();
        const entry = await send({ ...command, max_price: priceShown(preview) });
        if (!entry) return;
        discard();
        props.onDone?.(entry);
      }}
    >
      {props.children?.(value, change, problem)}
      <Fields
        {...{ form, only, omit, but, value, character }}
        refusal={problem}
        onChange={change}
      />
      {props.after?.(value, change, problem)}
      <PreviewNotices {...preview.value} />
      {!isBesideItsField && <Problem refusal={problem} />}
      <SubmitRow busy={busy}>{props.submit}</SubmitRow>
    </form>
  );
}

/** What a previewed command would say, and what it would change. */
export function PreviewNotices({ notices = [], differences = [] }: Preview) {
  return notices.length + differences.length ? (
    <div class="foreseen" role="status">
      {notices.map((notice, index) => (
        <p key={index}>{notice}</p>
      ))}
      <Differences differences={differences} />
    </div>
  ) : null;
}

interface OpenerProps {
  label: ComponentChildren;
  title: string;
  class?: string;
  name?: string;
  wide?: boolean;
}

/** A button that opens a command's form in a dialog. */
export function CommandDialog<Type extends keyof Commands>(
  props: OpenerProps & CommandFormProps<Type>,
) {
  const { label, title, name, wide } = props;
  return (
    <DialogButton {...{ label, title, name, wide }} class={props.class}>
      {(close) => (
        <CommandForm
          {...props}
          onDone={(entry) => {
            close();
            props.onDone?.(entry);
          }}
        />
      )}
    </DialogButton>
  );
}
