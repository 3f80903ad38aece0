import { Coins } from "lucide";
import { useAnswer, useTable } from "../connection/hooks";
import { Chip } from "../kit/Chip";
import { CommandDialog } from "../kit/commands";
import { Correctable } from "../kit/correctable";
import type { SheetProps } from "../kit/gameViews";
import { Icon } from "../kit/Icon";
import { NumberInput } from "../kit/inputs";
import { HandOver } from "./HandOver";

export function InCoin({ amount }: { amount: number }) {
  // It is about no character, so a change to a sheet does not have it asked again.
  return <>{useAnswer({ type: "money.words", amount }, "money").value?.words}</>;
}

export function MoneyChip({ character }: Pick<SheetProps, "character">) {
  const table = useTable();
  const { money } = table.one("counters", character.id);
  return money > 0 ? (
    <Chip icon={Coins}>
      <InCoin amount={money} />
    </Chip>
  ) : null;
}

export function Purse({ character, canAct }: SheetProps) {
  const table = useTable();
  const counters = table.one("counters", character.id);
  const own = { character: character.id };
  return (
    <fieldset class="row purse" aria-label="Purse">
      <span class="grow">
        <Icon of={Coins} />{" "}
        <Correctable record={counters} field="money" name="money">
          <InCoin amount={counters.money} />
        </Correctable>
      </span>
      {canAct && <PayOrEarn character={character.id} sign={1} />}
      {canAct && counters.money > 0 && (
        <>
          <PayOrEarn character={character.id} sign={-1} />
          <HandOver
            label="Give"
            what="money"
            {...own}
            amount={{ label: "Amount", high: counters.money, step: "any", required: true }}
            toCharacter={(to, amount = 0) => ({ type: "money.give", ...own, to, amount })}
            toStash={(stash, amount = 0) => ({ type: "money.stash", ...own, stash, amount })}
          />
        </>
      )}
    </fieldset>
  );
}

/** Both ask for a plain amount, since a phone's number pad may have no minus sign. */
function PayOrEarn({ character, sign }: { character: string; sign: 1 | -1 }) {
  const label = sign > 0 ? "Earn" : "Pay";
  return (
    <CommandDialog
      {...{ label, title: label, submit: label }}
      class="small"
      type="money.change"
      fixed={{ character }}
      only={["reason"]}
      preview
    >
      {({ amount }, change) => (
        <NumberInput
          label="Amount"
          required
          low={0}
          step="any"
          value={amount && amount * sign}
          onChange={(next) => change({ amount: next && next * sign })}
        />
      )}
    </CommandDialog>
  );
}
