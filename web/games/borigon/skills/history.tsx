import { useState } from "preact/hooks";
import { useAnswer, useTable } from "../../../connection/hooks";
import type { HistoryLedger } from "../../../generated/protocol";
import { Badge } from "../../../kit/Badge";
import { CommandDialog } from "../../../kit/commands";
import { Correctable } from "../../../kit/correctable";
import { DialogButton } from "../../../kit/Dialog";
import type { SheetProps } from "../../../kit/gameViews";
import { Empty, Panel } from "../../../kit/layout";
import { counted, signed } from "../../../kit/words";
import { LibraryButton } from "../../../library/LibraryButton";
import { GiveButton, InventButton } from "./inventing";

export function PointsBadge({ character }: SheetProps) {
  const { balance } = useTable().one("history_points", character.id);
  // Spelled out, since "HP" beside damage reads as hit points.
  return balance ? <Badge>{counted(balance, "History Point")}</Badge> : null;
}

export function HistoryPanel(props: SheetProps) {
  const table = useTable();
  const { character } = props;
  const points = table.one("history_points", character.id);
  return (
    <Panel
      title="History Points"
      actions={
        <>
          {table.isGm && <AwardPointsButton characters={[character.id]} label="Award" />}
          <DialogButton label="Ledger" class="small" title={`${character.name}'s ledger`}>
            {() => <PointsLedger {...props} />}
          </DialogButton>
        </>
      }
    >
      <div class="row">
        <p class="grow">
          <b class="hp-figure">
            <Correctable record={points} field="balance" name="History Points" />
          </b>{" "}
          {points.balance === 1 ? "History Point" : "History Points"} (HP) to spend
        </p>
        <InventButton {...props} />
        <LibraryButton {...props} />
        {table.isGm && <GiveButton {...props} />}
      </div>
    </Panel>
  );
}

function PointsLedger({ character }: SheetProps) {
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
        <LedgerRows character={character.id} ledger={ledger} />
      </tbody>
    </table>
  );
}

function LedgerRows({ character, ledger }: { character: string; ledger: HistoryLedger }) {
  const [wantsOlder, setWantsOlder] = useState(false);
  const page = wantsOlder ? ledger.older : undefined;
  const older = useAnswer(page && { type: "hp.ledger", character, page }).value;
  return (
    <>
      {ledger.lines.map(({ id, reason, amount, balance }) => (
        <tr key={id}>
          <td>{reason}</td>
          <td>{signed(amount)}</td>
          <td>{balance}</td>
        </tr>
      ))}
      {page && older && <LedgerRows character={character} ledger={older} />}
      {ledger.older && !older && (
        <tr>
          <td colSpan={3}>
            <button type="button" class="small" onClick={() => setWantsOlder(true)}>
              Show older
            </button>
          </td>
        </tr>
      )}
    </>
  );
}

interface AwardButtonProps {
  characters?: string[];
  label: string;
  onDone?(): void;
}

export function AwardPointsButton({ characters, label, onDone }: AwardButtonProps) {
  const { fame } = useTable().one("history_rules");
  return (
    <CommandDialog
      label={label}
      class="small"
      title="Award History Points"
      type="hp.award"
      onDone={onDone}
      fixed={characters && { characters }}
      omit={fame ? [] : ["earned_in_play"]}
      submit="Award"
    />
  );
}
