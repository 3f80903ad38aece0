import type { ComponentChildren } from "preact";
import type { Command } from "../connection/wire";
import { CommandButton } from "../kit/commands";
import type { AwardProps } from "../kit/gameViews";

interface Props extends Omit<AwardProps, "characters"> {
  what: string;
  /** What a single one is called, if that differs. */
  one?: string;
  amounts: number[];
  command(amount: number): Command;
  /** The way to any other amount. */
  children: ComponentChildren;
}

export function QuickAwards({ what, one = what, whom, amounts, command, close, children }: Props) {
  return (
    <fieldset class="row">
      <legend>
        {what} a head, for {whom}
      </legend>
      {amounts.map((amount) => (
        <CommandButton
          key={amount}
          name={`+${amount} ${amount === 1 ? one : what}`}
          command={command(amount)}
          onDone={close}
        >
          +{amount}
        </CommandButton>
      ))}
      {children}
    </fieldset>
  );
}
