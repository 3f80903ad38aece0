import { Coins } from "lucide";
import type { ComponentChildren } from "preact";
import { useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import type { Command } from "../connection/wire";
import type { Loot, Stash } from "../generated/protocol";
import { CommandButton } from "../kit/commands";
import type { SheetProps } from "../kit/gameViews";
import { Icon } from "../kit/Icon";
import { Panel } from "../kit/layout";
import { signed } from "../kit/words";
import { HandOver, someOf, stashesOf } from "./HandOver";
import { factsOf } from "./items";
import { InCoin } from "./money";

export function lootIn(table: Table, { id }: Stash): Loot[] {
  return table.records.all("loot").filter(({ stash }) => stash === id);
}

/** Each shown stash that has something in it, for a character to take from. */
export function Stashes({ character, canAct }: SheetProps) {
  const table = useTable();
  if (!canAct || !character.owner) return null;
  const stocked = stashesOf(table).filter(
    (stash) => !stash.hidden && (stash.money || lootIn(table, stash).length),
  );
  return (
    <>
      {stocked.map((stash) => (
        <Panel key={stash.id} title={stash.name}>
          <StashContents stash={stash} taker={character.id} />
        </Panel>
      ))}
    </>
  );
}

interface Props {
  stash: Stash;
  /** With none, each row asks who gets it. */
  taker?: string;
  besideMoney?: ComponentChildren;
  besideLoot?(loot: Loot): ComponentChildren;
}

export function StashContents({ stash, taker, besideMoney, besideLoot }: Props) {
  const table = useTable();
  const { id, money } = stash;
  return (
    <ul class="list">
      {money > 0 && (
        <li>
          <div class="plussed">
            <b class="plus">
              <Icon of={Coins} />
            </b>
            <strong class="grow">
              <InCoin amount={money} />
            </strong>
            {besideMoney}
            <HandOver
              label={taker ? "Take" : "Give"}
              what="money"
              taker={taker}
              amount={{ label: "Amount", high: money, step: "any", placeholder: `All ${money}` }}
              toCharacter={(character, amount) => ({
                type: "money.take",
                character,
                stash: id,
                amount,
              })}
            />
          </div>
        </li>
      )}
      {lootIn(table, stash).map((loot) => (
        <li key={loot.id}>
          <div class="plussed">
            <b class="plus">{signed(loot.plus)}</b>
            <div class="grow">
              <strong>{loot.name}</strong>
              <small>{factsOf(table, loot)}</small>
            </div>
            {besideLoot?.(loot)}
            <TakeLoot loot={loot} taker={taker} />
          </div>
        </li>
      ))}
    </ul>
  );
}

function TakeLoot({ loot, taker }: { loot: Loot; taker?: string }) {
  const amount = someOf(loot.quantity);
  function take(character: string, quantity?: number): Command {
    return { type: "loot.take", character, loot: loot.id, quantity };
  }
  return taker && !amount ? (
    <CommandButton class="small" name={`Take ${loot.name}`} command={take(taker)}>
      Take
    </CommandButton>
  ) : (
    <HandOver
      label={taker ? "Take" : "Give"}
      what={loot.name}
      {...{ taker, amount }}
      toCharacter={take}
    />
  );
}
