import { useEffect, useState } from "preact/hooks";
import { useSender, useTable } from "../../connection/hooks";
import type { Entry } from "../../connection/wire";
import type { Commands, PlainRoll } from "../../generated/protocol";
import { Act } from "../../kit/commands";
import { Fields } from "../../kit/fields";
import { Badge, Panel, Problem } from "../../kit/layout";
import { signed } from "../../kit/words";
import type { SheetProps } from "../feature";

export function PlainDice() {
  const table = useTable();
  const [draft, setDraft] = useState<Partial<Commands["dice.roll"]>>({});
  const [last, setLast] = useState<Entry>();
  const { send, busy, refusal, clear } = useSender();
  useEffect(() => table.reset.on(() => setLast(undefined)), [table]);
  async function roll(event: Event) {
    event.preventDefault();
    const visibility = draft.visibility ?? table.defaultVisibility();
    setLast(await send({ ...draft, type: "dice.roll", formula: draft.formula ?? "", visibility }));
  }
  return (
    <Panel title="Plain dice">
      <form class="stack" onSubmit={roll}>
        <Fields
          form="type:dice.roll"
          refusal={refusal}
          value={draft}
          onChange={(next) => {
            clear();
            setDraft(next);
          }}
        />
        {!refusal?.fields && <Problem refusal={refusal} />}
        <div class="row">
          <div class="grow">{last && <PlainCard entry={last} />}</div>
          <button type="submit" aria-busy={busy}>
            Throw
          </button>
        </div>
      </form>
    </Panel>
  );
}

export function SheetDice({ canAct }: SheetProps) {
  const table = useTable();
  // The GM's are on the GM's screen.
  return canAct && !table.isGm ? <PlainDice /> : null;
}

export function PlainCard({ entry }: { entry: Entry }) {
  const roll = entry.plain as PlainRoll | undefined;
  if (!roll) return null;
  const { formula, label, dice, plus, total, visibility } = roll;
  return (
    <div class="stack tight plain-roll">
      <p>
        <strong>{formula}</strong> {label && <em>{label} </em>}
        {visibility !== "public" && (
          <Badge tone="secret">{visibility === "gm" ? "private" : "blind"}</Badge>
        )}
      </p>
      {dice ? (
        <p class="row">
          {dice.map(({ face, sides, counts }, index) =>
            counts ? (
              <span key={index} class="face" title={`d${sides}`}>
                {counts < 0 ? signed(-face) : face}
              </span>
            ) : (
              <s key={index} class="face" title={`d${sides}, dropped`}>
                {face}
              </s>
            ),
          )}
          {!!plus && <span>{signed(plus)}</span>}
          <strong class="total">= {String(total).replace("-", "−")}</strong>
        </p>
      ) : (
        <small>Only the GM sees how it fell.</small>
      )}
    </div>
  );
}

export function RevealButton({ entry }: { entry: Entry }) {
  const table = useTable();
  const { seq } = entry;
  const visibility = (entry.roll ?? (entry.plain as PlainRoll | undefined))?.visibility ?? "public";
  if (!table.isGm || visibility === "public") return null;
  if (table.records.find("revealed_roll", `revealed_roll-${seq}`)) return <Badge>Revealed</Badge>;
  return (
    <Act class="quiet small" name={`Reveal entry ${seq}`} command={{ type: "roll.reveal", seq }}>
      Reveal
    </Act>
  );
}
