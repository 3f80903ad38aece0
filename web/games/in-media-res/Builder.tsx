import { useState } from "preact/hooks";
import { priceShown, useAnswer, usePreview, useSender, useTable } from "../../connection/hooks";
import type { Command } from "../../connection/wire";
import type { BuildIn, DesignIn, Estimate } from "../../generated/protocol";
import { PreviewNotices } from "../../kit/commands";
import { Fields } from "../../kit/fields";
import type { FixProps } from "../../kit/gameViews";
import { Select } from "../../kit/inputs";
import { Problem } from "../../kit/layout";
import { Sum } from "../../kit/Sum";
import { useFormValue } from "../../kit/useFormValue";
import { WithForms } from "../../kit/WithForms";
import { signed } from "../../kit/words";
import { OptionList } from "./OptionList";
import { PriceSum } from "./PriceSum";
import { usesKarma } from "./queries";
import { DEFINITIONS } from "./traits";

interface Props {
  character: string;
  /** The ability that is being reworked. */
  ability?: string;
  initial: DesignIn;
  /** The design that `initial` is a change to, if it is not the ability's own. */
  was?: DesignIn;
  /** The proposal that the GM is reviewing, or that its author is fixing. */
  item?: string;
  onDone(): void;
}

export function ProposedBuild({ command, ...props }: FixProps) {
  const { character, ability, design, was } = command as BuildIn;
  return (
    <WithForms>
      <Builder {...props} {...{ character, ability }} initial={design} was={was ?? undefined} />
    </WithForms>
  );
}

export function Builder({ character, ability, initial, item, onDone, ...props }: Props) {
  const table = useTable();
  const { send, busy, refusal: sendRefusal, clear } = useSender();
  const [{ design, was }, setEdit, discard] = useFormValue(
    JSON.stringify(["design", character, ability, item]),
    { design: initial, was: props.was ?? (ability ? initial : undefined) },
    { busy },
  );
  // The definition does not affect the price, so it is left out to spare a request on each
  // keystroke.
  const priced = { design: { ...design, definition: "" }, was: was && { ...was, definition: "" } };
  const estimate = useAnswer({ type: "gift.price", character, ability, ...priced });
  const old = table.records.find("ability", ability);
  const isPaidInHp = old && !usesKarma(old);
  // The price query covers neither HP nor what a rework changes, so that is previewed too.
  const isChanged = JSON.stringify(design) !== JSON.stringify(was);
  const command: Command = item
    ? { type: table.isGm ? "queue.accept" : "queue.resend", item, changes: { design, was } }
    : { type: "gift.build", character, ability, design, was };
  const isReview = command.type === "queue.accept";
  const purchase = usePreview(isReview || (ability && isChanged) ? command : undefined);
  const refusal = sendRefusal ?? estimate.refusal ?? purchase.refusal;
  const others = table.records
    .all("ability", character)
    .filter(({ id, kind }) => id !== ability && kind !== "attribute");
  const waits = !table.isGm && table.records.find("character", character)?.approved;

  function submitLabel() {
    if (isReview) return "Accept";
    if (waits) return "Send to the GM";
    return ability ? "Save" : "Buy";
  }

  function change(parts: DesignIn) {
    clear();
    setEdit((edit) => ({ ...edit, design: { ...edit.design, ...parts } }));
  }
  async function submit(event: Event) {
    event.preventDefault();
    event.stopPropagation();
    const estimated = estimate.isStale ? undefined : estimate.value?.cost;
    const max_price = isPaidInHp ? priceShown(purchase) : estimated;
    const sent = { ...command, ...(isReview ? { digest: purchase.value?.digest } : { max_price }) };
    if (!(await send(sent))) return;
    discard();
    onDone();
  }
  // A refusal calls an option by its place in the list, but the list shows titles.
  const withTitles = (message: string) =>
    message.replace(/\bOptions (\d+)(?=[,:])/g, (words, place) => {
      const form = `option:${design.options?.[place - 1]?.option}`;
      return table.catalogue.forms[form]?.title ?? words;
    });
  const fields = (only: string[]) => (
    <Fields form="Design" path="design" {...{ only, refusal }} value={design} onChange={change} />
  );
  return (
    <form class="builder" onSubmit={submit}>
      <div class="stack design">
        {!ability && !item && <CommonGifts typed={design.name} onPick={change} />}
        {!isPaidInHp && fields(["name", "kind", "level"])}
        <details>
          <summary class="muted">Time, duration, range, area and what it does</summary>
          <div class="stack more">
            <small>How it is before any option. To change these for a price, add an option.</small>
            {fields(DEFINITIONS)}
            {design.kind === "skill" && fields(["cooperates"])}
            {!isPaidInHp && fields(["definition"])}
          </div>
        </details>
        <OptionList
          options={design.options ?? []}
          prices={estimate.value?.price.options}
          {...{ refusal, others }}
          onChange={(options) => change({ options })}
        />
      </div>
      <section class="stack estimate" aria-label="Price">
        {estimate.value && <Estimated {...estimate.value} />}
        <PreviewNotices
          notices={isPaidInHp ? purchase.value?.notices : undefined}
          differences={purchase.value?.differences}
        />
        <Problem refusal={refusal && { message: withTitles(refusal.message) }} />
        <button type="submit" class="primary" aria-busy={busy}>
          {submitLabel()}
        </button>
      </section>
    </form>
  );
}

function CommonGifts({ typed, onPick }: { typed?: string; onPick(design: DesignIn): void }) {
  const gifts = useTable().catalogue.common_gifts ?? [];
  const [picked, setPicked] = useState<string>();
  return (
    <Select
      label="Start from"
      blank="Nothing"
      choices={gifts.map(({ name }) => ({ value: name, label: name }))}
      value={picked}
      onChange={(name) => {
        const { time, duration, range, area } = gifts.find((gift) => gift.name === name) ?? {};
        setPicked(name);
        // A name that the last pick filled in is replaced, but never one that was typed.
        const keepsName = typed?.trim() && typed !== picked;
        onPick({ name: keepsName ? typed : name, time, duration, range, area, kind: "gift" });
      }}
    />
  );
}

function Estimated({ price, line, changes, cost, left, uses_karma }: Estimate) {
  return (
    <>
      <div class="stack price-lines">
        <p class="muted">{line}.</p>
        <PriceSum price={price} />
        {(changes.length > 1 || (cost !== 0 && cost !== price.karma)) && (
          <Sum lines={changes} total={[cost < 0 ? "Karma back" : "Karma to pay", Math.abs(cost)]} />
        )}
      </div>
      <p role="status">
        {uses_karma ? (
          <>
            <b class="karma">{price.karma} karma</b> at {price.karma_a_level} a level
            {price.options.length > 0 && `, with options of ${signed(price.total)}`}.{" "}
            {cost !== price.karma && costInWords(cost)}
            {left < 0 ? <span class="problem">{-left} short.</span> : `Leaves ${left}.`}
          </>
        ) : (
          `Options of ${signed(price.total)} change all the HP spent on it.`
        )}
      </p>
      {price.warnings.map((warning) => (
        <small class="warning" key={warning}>
          {warning}
        </small>
      ))}
    </>
  );
}

function costInWords(cost: number): string {
  if (!cost) return "There is nothing to pay. ";
  return `${cost < 0 ? "This gives back" : "This takes"} ${Math.abs(cost)} in all. `;
}
