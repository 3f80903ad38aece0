import type { ComponentProps } from "preact";
import { useSender, useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import type { Command } from "../connection/wire";
import type { Stash } from "../generated/protocol";
import { SubmitRow } from "../kit/buttons";
import { DialogButton } from "../kit/Dialog";
import { byName, NumberInput, Select } from "../kit/inputs";
import { Problem } from "../kit/layout";
import { useDraft } from "../kit/useDraft";

interface Props {
  label: string;
  what: string;
  /** The giver, if it is a character. */
  character?: string;
  /** The only one who can be given it, so that there is nobody to pick. */
  taker?: string;
  /** For money or a pile, of which a part can go. */
  amount?: Omit<ComponentProps<typeof NumberInput>, "value" | "onChange">;
  toCharacter(id: string, amount?: number): Command;
  toStash?(id: string, amount?: number): Command;
}

/** The party's comes first, and is there even when nothing has been put in it. */
export function stashesOf(table: Table): Stash[] {
  const party = table.one("stash");
  return [party, ...table.records.all("stash").filter(({ id }) => id !== party.id)];
}

export function someOf(quantity: number | undefined): Props["amount"] {
  if (!quantity || quantity < 2) return undefined;
  return { label: "How many", low: 1, high: quantity, placeholder: `All ${quantity}` };
}

/** Asks where something goes, and how much of it. */
export function HandOver(props: Props) {
  const title = `${props.label} ${props.what}`;
  const name = props.character ? undefined : title;
  return (
    <DialogButton class="small" label={props.label} {...{ name, title }}>
      {(close) => <Destination {...props} onDone={close} />}
    </DialogButton>
  );
}

function Destination({ toCharacter, toStash, ...props }: Props & { onDone(): void }) {
  const table = useTable();
  const { send, busy, refusal } = useSender();
  // The command names the very thing, where two could share a name.
  const name = JSON.stringify(toCharacter(props.taker ?? ""));
  const options = { untilClosed: true, busy };
  const [to, setTo] = useDraft(`to:${name}`, props.taker, options);
  const [amount, setAmount] = useDraft<number | undefined>(`amount:${name}`, undefined, options);
  const others = table.records
    .all("character")
    .filter(({ id, approved }) => approved && id !== props.character);
  const stashes = toStash ? stashesOf(table) : [];
  const choices = byName([...others, ...stashes]);
  return (
    <form
      class="stack"
      onSubmit={async (event) => {
        event.preventDefault();
        const commandFor = stashes.some(({ id }) => id === to) ? toStash : toCharacter;
        if (to && commandFor && (await send(commandFor(to, amount)))) props.onDone();
      }}
    >
      <div class="fields">
        {!props.taker && (
          <Select label="To" required choices={choices} value={to} onChange={setTo} />
        )}
        {props.amount && (
          <NumberInput low={0} {...props.amount} value={amount} onChange={setAmount} />
        )}
      </div>
      <Problem refusal={refusal} />
      <SubmitRow busy={busy}>{props.label}</SubmitRow>
    </form>
  );
}
