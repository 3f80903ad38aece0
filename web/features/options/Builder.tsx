import { useState } from "preact/hooks";
import { useAnswer, usePreview, useSender, useTable } from "../../connection/hooks";
import type {
  Ability,
  BuildIn,
  DesignIn,
  Estimate,
  Price,
  QueueItem,
} from "../../generated/protocol";
import { Act, Foreseen } from "../../kit/commands";
import { Fields } from "../../kit/fields";
import { Select } from "../../kit/inputs";
import { DialogButton, Problem, Sum } from "../../kit/layout";
import { signed } from "../../kit/words";
import type { SheetProps, TraitProps } from "../feature";
import { OptionList } from "./OptionList";
import { usesKarma } from "./reading";

const DEFINITIONS = ["time", "time_count", "duration", "duration_count", "range", "area"];

interface Props {
  character: string;
  /** The ability that is being reworked. */
  ability?: string;
  initial: DesignIn;
  /** The queue item that the GM is reviewing. */
  item?: string;
  onDone(): void;
}

function Builder({ character, ability, initial, item, onDone }: Props) {
  const table = useTable();
  const [design, setDesign] = useState(initial);
  const { send, busy, refusal: sendRefusal, clear } = useSender();
  // The words change no number, so typing them asks the server nothing.
  const priced = { ...design, definition: "" };
  const estimate = useAnswer({ type: "gift.price", character, ability, design: priced });
  const old = table.records.find("ability", ability);
  const isPaidInHp = old && !usesKarma(old);
  // Only buying says what a change does to the HP spent.
  const isChanged = design !== initial || !!item;
  const purchase = usePreview(
    isPaidInHp && isChanged ? { type: "gift.build", character, ability, design } : undefined,
  );
  const refusal = sendRefusal ?? estimate.refusal ?? purchase.refusal;
  const others = table.records
    .all("ability", character)
    .filter(({ id, kind }) => id !== ability && kind !== "attribute");
  const waits = !table.isGm && table.records.find("character", character)?.approved;
  function change(parts: DesignIn) {
    clear();
    setDesign((before) => ({ ...before, ...parts }));
  }
  async function submit(event: Event) {
    event.preventDefault();
    event.stopPropagation();
    const sent = await send(
      item
        ? { type: "queue.accept", item, changes: { design } }
        : { type: "gift.build", character, ability, design },
    );
    if (sent) onDone();
  }
  const titleOf = (index: string) =>
    table.catalogue.forms[`option:${design.options?.[Number(index)]?.option}`]?.title ?? "";
  // A bad field is marked where it stands, so here its option's title replaces its path.
  const inWords = (message: string) =>
    message.replace(/design\.options\.(\d+)[\w.]*/g, (_, index) => titleOf(index));
  const fields = (only: string[]) => (
    <Fields form="Design" path="design" {...{ only, refusal }} value={design} onChange={change} />
  );
  return (
    <form class="builder" onSubmit={submit}>
      <div class="stack design">
        {!ability && !item && <CommonGifts onPick={change} />}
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
        <Foreseen notices={purchase.value?.notices} />
        <Problem refusal={refusal && { message: inWords(refusal.message) }} />
        <button type="submit" class="primary" aria-busy={busy}>
          {item ? "Accept" : waits ? "Send to the GM" : ability ? "Save" : "Buy"}
        </button>
      </section>
    </form>
  );
}

function CommonGifts({ onPick }: { onPick(design: DesignIn): void }) {
  const gifts = useTable().catalogue.common_gifts;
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
        onPick({ name, time, duration, range, area, kind: "gift" });
      }}
    />
  );
}

/** Every line of every option, down to the option total. */
export function PriceSum({ price }: { price: Price }) {
  const lines = price.options.flatMap((option) => option.lines);
  if (!lines.length) return null;
  return (
    <div class="price-sum">
      <Sum lines={lines} total={["Option total", signed(price.total)]} />
    </div>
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
            {cost !== price.karma &&
              `${cost < 0 ? "This gives back" : "This takes"} ${Math.abs(cost)} in all. `}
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

export function BuildButton({ character }: SheetProps) {
  const title = "Build a gift or skill";
  return useTable().controls(character) ? (
    <DialogButton label="Build" name={title} class="small" title={title} wide>
      {(close) => <Builder character={character.id} initial={{}} onDone={close} />}
    </DialogButton>
  ) : null;
}

export function Rework({ ability }: { ability: Ability }) {
  const fields = useTable().catalogue.forms.Design?.fields ?? [];
  const parts = Object.entries(ability).filter(([key]) => fields.some(({ name }) => name === key));
  const kind = ability.kind === "gift" ? "gift" : "skill";
  const initial: DesignIn = { ...Object.fromEntries(parts), kind };
  const title = `Options of ${ability.name}`;
  return (
    <DialogButton label="Options" class="small" name={title} title={title} wide>
      {(close) => (
        <Builder
          character={ability.character}
          ability={ability.id}
          {...{ initial }}
          onDone={close}
        />
      )}
    </DialogButton>
  );
}

/** In the GM's queue: accept as it is, or first supply the values that are the GM's to give. */
export function ReviewBuild({ waiting }: { waiting: QueueItem }) {
  const { character, ability, design } = (waiting.choices?.[0]?.command ?? {}) as BuildIn;
  const item = waiting.id;
  return (
    <div class="row">
      <Act class="primary" command={{ type: "queue.accept", item }}>
        Accept
      </Act>
      <DialogButton label="Review and change" title={`Review ${design.name}`} wide>
        {(close) => <Builder {...{ character, ability, item }} initial={design} onDone={close} />}
      </DialogButton>
    </div>
  );
}

/** Wherever an ability is written by hand. */
export function Traits({ ability, change }: TraitProps) {
  return (
    <details>
      <summary class="muted">Time, duration and options</summary>
      <div class="stack more">
        <Fields form="Design" only={DEFINITIONS} value={ability} onChange={change} />
        <OptionList options={ability.options ?? []} onChange={(options) => change({ options })} />
      </div>
    </details>
  );
}
