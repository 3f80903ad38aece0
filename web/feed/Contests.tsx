import { useState } from "preact/hooks";
import type { Against, Line } from "../generated/protocol";
import { CommandButton } from "../kit/commands";
import { NumberInput } from "../kit/inputs";
import { Badge, DialogButton, Remarks } from "../kit/layout";
import { signed, withMinusSign } from "../kit/words";
import { Amend } from "./Amend";
import "./contests.css";

interface ContestProps {
  contest: Against;
  /** The roll's entry, for a GM who can still rule on it. */
  seq?: number;
}

/** How a roll came out against each target, and the damage. */
export function Contests({ against, seq }: { against: Against[]; seq?: number }) {
  return (
    <>
      {against.map((contest) => (
        <Contest key={contest.target} {...{ contest, seq }} />
      ))}
    </>
  );
}

function Contest({ contest, seq }: ContestProps) {
  const { target, name, defence_lines, defence_result, resistant } = contest;
  return (
    <div class="contest stack tight">
      <p class="row">
        <strong>{name}</strong>
        <Badge tone={contest.tone}>{contest.verdict}</Badge>
        {defence_lines && (
          <small>
            Defence: {inALine(defence_lines)}
            {defence_result !== undefined && ` =\u00a0${withMinusSign(defence_result)}`}
          </small>
        )}
        {seq && defence_lines && (
          <DialogButton
            label="Amend defence"
            name={`Amend defence of ${name}`}
            title={`Amend ${name}'s defence`}
            class="quiet small"
          >
            {(close) => <Amend seq={seq} target={target} onDone={close} />}
          </DialogButton>
        )}
        {seq && resistant !== undefined && (
          <CommandButton
            class="quiet small"
            command={{ type: "roll.amend", seq, target, resistant: !resistant }}
          >
            {resistant ? "Leave Resistant out" : "Count Resistant"}
          </CommandButton>
        )}
      </p>
      <Remarks of={contest.remarks} />
      <Damage key={contest.damage} {...{ contest, seq }} />
    </div>
  );
}

function Damage({ contest, seq }: ContestProps) {
  const { target, name, damage, damage_lines, applied } = contest;
  const [amount, setAmount] = useState(damage);
  if (applied === undefined && !damage_lines) return null;
  return (
    <div class="row damage">
      {applied !== undefined && <strong>{applied} damage applied</strong>}
      {applied === undefined && !seq && <strong>{damage} damage, if the GM applies it</strong>}
      {applied === undefined && seq && (
        <>
          <CommandButton
            class="primary small"
            command={{ type: "damage.apply", seq, target, amount }}
          >
            Apply {amount ?? damage} damage
          </CommandButton>
          <NumberInput label={`Damage to ${name}`} low={0} value={amount} onChange={setAmount} />
        </>
      )}
      {damage_lines && <small>{inALine(damage_lines)}</small>}
    </div>
  );
}

function inALine(lines: Line[]): string {
  const terms = lines.map(
    ({ label, value }, index) => `${label}\u00a0${index ? signed(value) : withMinusSign(value)}`,
  );
  return terms.join(", ");
}
