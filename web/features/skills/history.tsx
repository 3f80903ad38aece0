import { useAnswer, useTable } from "../../connection/hooks";
import { Act, CommandDialog, CommandForm } from "../../kit/commands";
import { Correctable } from "../../kit/correctable";
import { Badge, DialogButton, Empty, Panel } from "../../kit/layout";
import { signed } from "../../kit/words";
import type { SheetProps } from "../feature";
import { GiveButton, InventButton } from "./inventing";
import { LibraryButton } from "./library";
import { useGrowth } from "./reading";

const QUICK_AWARDS = [1, 2, 3, 5, 10];

export function PointsBadge({ character }: SheetProps) {
  const { balance } = useTable().one("history_points", character.id);
  if (!balance && !character.owner) return null;
  return <Badge title="History Points to spend">{balance} HP</Badge>;
}

export function HistoryPanel(props: SheetProps) {
  const table = useTable();
  const { character, canAct } = props;
  const points = table.one("history_points", character.id);
  const growth = useGrowth(character);
  const isInTheMaking = !character.approved && canAct && growth?.awaits_approval === false;
  return (
    <Panel
      title="History Points"
      actions={
        <>
          {table.isGm && <Award characters={[character.id]} label="Award" />}
          <DialogButton label="Ledger" class="small" title={`${character.name}'s ledger`}>
            {() => <Ledger {...props} />}
          </DialogButton>
        </>
      }
    >
      <div class="row">
        <p class="grow">
          <b class="hp-figure">
            <Correctable record={points} field="balance" name="History Points" />
          </b>{" "}
          HP to spend
        </p>
        <InventButton {...props} />
        <LibraryButton {...props} />
        {table.isGm && <GiveButton {...props} />}
      </div>
      {isInTheMaking && (
        <div class="row foreseen">
          <p class="grow">
            Raise attributes first, since skills start from them. Then add abilities. Any purchase
            can be taken back until the GM approves.
          </p>
          <Act
            class="primary"
            command={{
              type: table.isGm ? "character.approve" : "character.submit",
              character: character.id,
            }}
          >
            {table.isGm ? "Approve" : "Send to the GM"}
          </Act>
        </div>
      )}
    </Panel>
  );
}

function Ledger({ character }: SheetProps) {
  const ledger = useAnswer({ type: "hp.ledger", character: character.id }).value;
  if (!ledger?.lines.length) return <Empty>Awards and purchases will be listed here.</Empty>;
  return (
    <table class="hp-ledger">
      <caption>
        {ledger.gained} gained, {ledger.spent} spent, {ledger.balance} left
      </caption>
      <thead>
        <tr>
          <th>Latest first</th>
          <th>HP</th>
          <th>Left</th>
        </tr>
      </thead>
      <tbody>
        {ledger.lines.map(({ id, reason, amount, balance }) => (
          <tr key={id}>
            <td>{reason}</td>
            <td>{signed(amount)}</td>
            <td>{balance}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Award({ characters, label }: { characters?: string[]; label: string }) {
  const { fame } = useTable().one("history_rules");
  return (
    <CommandDialog
      label={label}
      class="small"
      title="Award History Points"
      type="hp.award"
      fixed={characters && { characters }}
      omit={fame ? [] : ["earned_in_play"]}
      submit="Award"
    />
  );
}

export function AwardPanel() {
  return (
    <Panel title="History Points" actions={<LibraryButton />}>
      <div class="row">
        <span class="muted">To each of the party</span>
        {QUICK_AWARDS.map((amount) => (
          <Act
            key={amount}
            class="small"
            name={`+${amount} HP to the party`}
            command={{ type: "hp.award", amount }}
          >
            +{amount}
          </Act>
        ))}
        <Award label="Award…" />
      </div>
    </Panel>
  );
}

export function BuildWithPoints({ onMade }: { onMade(id: string): void }) {
  const table = useTable();
  return (
    <CommandForm
      type="character.create"
      omit={table.isGm ? [] : ["owner"]}
      submit="Start building"
      onDone={(entry) => entry.character && onMade(entry.character)}
    >
      {() => (
        <p>
          A blank sheet with <b>{table.one("history_rules").starting_budget} HP</b> to spend on
          attributes and abilities, under Grow.
        </p>
      )}
    </CommandForm>
  );
}
