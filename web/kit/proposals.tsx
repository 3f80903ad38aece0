/** What a proposal would do now, and the controls that accept it or send it again. */

import type { ComponentChildren } from "preact";
import { useAnswer, usePreview, useSender, useTable } from "../connection/hooks";
import { inPlainWords } from "../connection/refusals";
import type { Refusal } from "../connection/wire";
import { blanksAsNull } from "../connection/wire";
import type { Prospect, QueueItem, Returned } from "../generated/protocol";
import { SubmitRow } from "./buttons";
import { CommandButton, PreviewNotices } from "./commands";
import type { FixProps } from "./gameViews";
import { Problem } from "./layout";
import { useFormValue } from "./useFormValue";

/** All the rows on screen share one question. */
export function useProspect(item: string): Prospect | undefined {
  const { catalogue, records } = useTable();
  const prospect = useAnswer({ type: "queue.read" }).value?.by_item[item];
  if (!prospect?.problem) return prospect;
  // It is a refusal, though it comes inside an answer.
  const known = { catalogue, records, type: String(prospect.command?.type) };
  const { message } = inPlainWords({ code: "refused", message: prospect.problem }, known);
  return { ...prospect, problem: message };
}

/** An item in today's words, since what it speaks of may have been renamed. */
export function useReworded<T extends QueueItem | Returned>(item: T): T {
  const wording = useAnswer({ type: "queue.read" }).value?.reworded[item.id];
  if (!wording) return item;
  const stored = "choices" in item ? item.choices : undefined;
  const choices = stored?.map((each, index) => ({ ...each, label: wording.labels[index] }));
  return {
    ...item,
    title: wording.title,
    choices,
    ...(wording.detail && { detail: wording.detail }),
  };
}

interface AcceptingProps {
  waiting: QueueItem;
  /** The GM's own changes to its command. */
  changes?: Record<string, unknown>;
  /** More buttons, beside Accept. */
  children?: ComponentChildren;
}

/** What accepting would do, above the button that does just that. */
export function Accepting({ waiting: { id: item }, changes, children }: AcceptingProps) {
  const prospect = useProspect(item);
  const changed = usePreview(changes && { type: "queue.accept", item, changes });
  const described = changes ? changed.value : prospect;
  const digest = described?.digest;
  const { refusal } = changed;
  return (
    <>
      <PreviewNotices {...described} />
      {refusal?.message !== prospect?.problem && <Problem refusal={refusal} />}
      <div class="row">
        {digest && (
          <CommandButton class="primary" command={{ type: "queue.accept", item, changes, digest }}>
            Accept
          </CommandButton>
        )}
        {children}
      </div>
    </>
  );
}

interface ResendFormProps<T> extends FixProps {
  children(value: T, change: (parts: Partial<T>) => void, refusal?: Refusal): ComponentChildren;
}

/** A declined proposal's command, to change and send again. */
export function ResendForm<T>({ item, command, onDone, children }: ResendFormProps<T>) {
  const { send, busy, refusal, clear } = useSender();
  const [value, setValue, discard] = useFormValue(`resend:${item}`, command, { busy });
  const resend = { type: "queue.resend", item, changes: blanksAsNull(value) } as const;
  const preview = usePreview(resend);
  const problem = refusal ?? preview.refusal;
  // A change can take away what needed the GM's word, such as the helpers of a purchase.
  const isDoneAtOnce = preview.value && !preview.value.waiting;
  function change(parts: Partial<T>) {
    clear();
    setValue((old) => ({ ...old, ...parts }));
  }
  return (
    <form
      class="stack"
      onSubmit={async (event) => {
        event.preventDefault();
        if (!(await send(resend))) return;
        discard();
        onDone();
      }}
    >
      {children(value as T, change, problem)}
      <PreviewNotices {...preview.value} />
      <Problem refusal={problem} />
      <SubmitRow busy={busy}>{isDoneAtOnce ? "Do it now" : "Send to the GM"}</SubmitRow>
    </form>
  );
}
