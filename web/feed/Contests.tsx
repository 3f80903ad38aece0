import { Heart, Pencil } from "lucide";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useSender, useTable } from "../connection/hooks";
import type { Against, Line } from "../generated/protocol";
import { Badge } from "../kit/Badge";
import { CommandButton } from "../kit/commands";
import { DialogButton } from "../kit/Dialog";
import { Icon } from "../kit/Icon";
import { NumberInput } from "../kit/inputs";
import { Problem } from "../kit/layout";
import { Remarks } from "../kit/prose";
import { Sum } from "../kit/Sum";
import { useDraft } from "../kit/useDraft";
import { term, withMinusSign } from "../kit/words";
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
        <div key={contest.target} class="contest stack tight">
          {/* With one target, the card's headline has said this already. */}
          {against.length > 1 && (
            <p class="row">
              <strong>{contest.name}</strong>
              <Badge tone={contest.tone}>{contest.verdict}</Badge>
            </p>
          )}
          <Remarks of={contest.remarks} />
          {seq && contest.waiting && <RollDefence {...{ contest, seq }} />}
          <Damage {...{ contest, seq }} />
          {seq && contest.resistant !== undefined && <Resistant {...{ contest, seq }} />}
        </div>
      ))}
    </>
  );
}

/** The sum of each target's defence, for inside the opened card. */
export function Defences({ against, seq }: { against: Against[]; seq?: number }) {
  return (
    <>
      {against.map(
        ({ target, name, defence_lines: lines, defence_result: result }) =>
          lines && (
            <div key={target} class="contest-defence">
              <p class="row between">
                <span class="eyebrow">{name} defends</span>
                {seq && (
                  <DialogButton
                    label="Amend defence"
                    name={`Amend defence of ${name}`}
                    title={`Amend ${name}'s defence`}
                    class="quiet small"
                  >
                    {(close) => <Amend seq={seq} target={target} onDone={close} />}
                  </DialogButton>
                )}
              </p>
              <Sum
                lines={lines}
                total={result === undefined ? undefined : ["Defence", withMinusSign(result)]}
              />
            </div>
          ),
      )}
    </>
  );
}

function RollDefence({ contest: { target, name }, seq }: Required<ContestProps>) {
  const defender = useTable().records.find("character", target);
  return (
    <div class="row">
      <CommandButton class="small" command={{ type: "defence.roll", seq, target }}>
        Defend for {defender?.name ?? name}
      </CommandButton>
    </div>
  );
}

function Resistant({ contest: { target, resistant }, seq }: Required<ContestProps>) {
  return (
    <div class="row">
      <CommandButton
        class="quiet small"
        command={{ type: "roll.amend", seq, target, resistant: !resistant }}
      >
        {resistant ? "Leave Resistant out" : "Count Resistant"}
      </CommandButton>
    </div>
  );
}

function Damage({ contest, seq }: ContestProps) {
  const { damage, damage_lines, applied, hurts } = contest;
  const { records } = useTable();
  const sum = damage_lines && <small>{inALine(damage_lines)}</small>;
  const isAverted = records.find("averted_damage", `averted_damage-${contest.delayed_in}`);
  if (isAverted && hurts && applied === undefined && !contest.settled) {
    return <strong>Ended before it landed: no damage</strong>;
  }
  if (applied === undefined && !(hurts && (seq || damage !== undefined))) return null;
  if (applied === undefined && seq) return <Apply {...{ contest, seq, sum }} />;
  const suggested = damage ? `${damage} damage, if the GM applies it` : "No damage";
  return (
    <div class="row damage">
      <strong>{applied === undefined ? suggested : `${applied} damage applied`}</strong>
      {sum}
    </div>
  );
}

const FLEETING = { fleeting: true };

/** With secrets hidden there is no figure to show, and it may be 0. */
function Apply({ contest, seq, sum }: Required<ContestProps> & { sum: ComponentChildren }) {
  const table = useTable();
  const { target, name, damage } = contest;
  // Drafts, since Foundry draws a chat card afresh whenever its message is updated.
  const draft = `${seq}:${target}:${damage}`;
  const [amount, setAmount, forgetAmount] = useDraft(`damage:${draft}`, damage, FLEETING);
  const [isChanging, setChanging] = useDraft(`changing:${draft}`, false, FLEETING);
  const { send, busy, refusal } = useSender();
  const form = useRef<HTMLFormElement>(null);
  // The focus is lost with the pencil that opened the box, and again whenever the card is redrawn.
  useLayoutEffect(() => {
    if (isChanging && document.activeElement === document.body) {
      const box = form.current?.querySelector("input");
      box?.focus({ preventScroll: true });
      // What is typed replaces the suggested figure: 1 typed over 7 is not 71.
      if (amount === damage) box?.select();
    }
  }, [isChanging]);
  async function apply(event: Event) {
    event.preventDefault();
    if (!(await send({ type: "damage.apply", seq, target, amount }))) return;
    forgetAmount();
    setChanging(false);
  }
  if (contest.settled) return <strong>Any damage has been applied</strong>;
  // With secrets hidden, a foe who is still here has no record either.
  if (!table.discreet && !table.records.find("character", target)) {
    return <small>{name} is no longer at the table.</small>;
  }
  return (
    <form ref={form} class="row damage" onSubmit={apply}>
      {damage === 0 && !isChanging ? (
        <strong>No damage</strong>
      ) : (
        <button type="submit" class="primary" aria-busy={busy}>
          <Icon of={Heart} /> Apply {amount ?? damage ?? "the"} damage
        </button>
      )}
      {isChanging ? (
        <NumberInput label={`Damage to ${name}`} low={0} value={amount} onChange={setAmount} />
      ) : (
        <button
          type="button"
          class="quiet small icon"
          aria-label={`Change the damage to ${name}`}
          title="Change the figure"
          onClick={() => setChanging(true)}
        >
          <Icon of={Pencil} />
        </button>
      )}
      <Problem refusal={refusal} />
      {sum}
    </form>
  );
}

/** Such as "3 (Result) + 2 (Spear) − 1 (Steel cap)". */
function inALine(lines: Line[]): string {
  return lines.map(({ label, value }, place) => `${term(value, place)}\u00a0(${label})`).join(" ");
}
