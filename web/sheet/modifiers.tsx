import { useRef } from "preact/hooks";
import { useSignal, useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import type { Entry } from "../connection/wire";
import { undoneBy } from "../feed/history";
import type { Modifier, ModifierTerms } from "../generated/protocol";
import { Badge } from "../kit/Badge";
import { CommandButton, CommandForm } from "../kit/commands";
import { DialogButton } from "../kit/Dialog";
import type { SheetProps } from "../kit/gameViews";
import { useSeen } from "../kit/seen";
import { signed, span } from "../kit/words";
import { LimitFields } from "./limits";
import "./modifiers.css";

const LIFETIMES = {
  next_roll: "next roll",
  next_turn: "until the end of their next turn",
  until_removed: "until removed",
};

export function modifierTitle({ value, label }: Pick<ModifierTerms, "value" | "label">): string {
  return `${signed(value)} ${label}`;
}

/** Its limits and its lifetime. `seconds` is what is left of one that is running. */
export function limitsAndLifetime(terms: ModifierTerms, seconds?: number): string {
  const lasting =
    typeof terms.lasts === "number"
      ? span(seconds ?? terms.lasts) + (seconds ? " left" : "")
      : LIFETIMES[terms.lasts];
  return [limitsOf(terms), lasting, terms.hidden && "hidden"].filter(Boolean).join(", ");
}

export function limitsOf({ ability, attribute, kind }: ModifierTerms): string {
  const limits = [ability, attribute, kind].filter(Boolean).join(" ");
  return limits && `${limits} only`;
}

export function modifierTone({ hidden, value }: Pick<ModifierTerms, "hidden" | "value">) {
  if (hidden) return "secret";
  return value < 0 ? "bad" : "good";
}

/**
 * Whether the owner has had the modifier on screen yet. Undefined if it is hidden or has no owner,
 * and while secrets are hidden.
 */
function progressOf(table: Table, { hidden, character, pushed }: Modifier) {
  const owner = table.records.find("character", character)?.owner;
  if (hidden || !owner || table.discreet) return undefined;
  return (table.presence.seen[owner] ?? 0) >= pushed ? "seen" : "waiting";
}

/** For the GM it is a button that edits the modifier, with another that withdraws it. */
export function ModifierChip({ modifier }: { modifier: Modifier }) {
  const table = useTable();
  const { id, due, value, label, lasts, hidden, character, ability, attribute, kind } = modifier;
  const chip = useRef<HTMLElement>(null);
  useSeen(chip, modifier);
  const left = due === undefined ? undefined : due - table.one("clock").now;
  // A player has no use for "until removed", and a phone has no room for it.
  const isOpenEnded = lasts === "until_removed" && !table.isGm;
  const words = (
    <>
      <b>{modifierTitle(modifier)}</b>{" "}
      {isOpenEnded ? limitsOf(modifier) : limitsAndLifetime(modifier, left)}
    </>
  );
  if (!table.isGm)
    return (
      <span ref={chip} class={`badge modifier ${modifierTone(modifier)}`}>
        {words}
      </span>
    );
  const progress = progressOf(table, modifier);
  const withdraw = { type: "modifier.withdraw", modifier: id } as const;
  return (
    <span class={`badge modifier ${modifierTone(modifier)} ${progress ?? ""}`}>
      <DialogButton label={words} title={`Change ${label}`}>
        {(close) => (
          <CommandForm
            type="modifier.edit"
            fixed={{ modifier: id }}
            initial={{
              value,
              label,
              hidden,
              lasts: typeof lasts === "number" ? left : lasts,
              limits: { ability, attribute, kind },
            }}
            omit={["limits"]}
            submit="Change"
            onDone={close}
            after={({ limits = {} }, change) => (
              <LimitFields
                characters={
                  character ? [character] : table.records.all("character").map(({ id }) => id)
                }
                value={limits}
                onChange={(next) => change({ limits: next })}
              />
            )}
          />
        )}
      </DialogButton>
      {progress && <i>{progress}</i>}
      <CommandButton name={`Withdraw ${label}`} command={withdraw}>
        ✕
      </CommandButton>
    </span>
  );
}

/** The modifiers on a character: the scene's, then its own. */
export function Modifiers({ character }: SheetProps) {
  const table = useTable();
  const scene = table.records.all("modifier").filter((modifier) => !modifier.character);
  return (
    <>
      {scene.map((modifier) =>
        table.isGm ? (
          <Badge key={modifier.id} tone={modifierTone(modifier)} title="On the whole scene">
            {modifierTitle(modifier)}
          </Badge>
        ) : (
          <ModifierChip key={modifier.id} modifier={modifier} />
        ),
      )}
      <OwnModifiers character={character.id} />
    </>
  );
}

export function OwnModifiers({ character }: { character: string }) {
  const table = useTable();
  return (
    <>
      {table.records.all("modifier", character).map((modifier) => (
        <ModifierChip key={modifier.id} modifier={modifier} />
      ))}
      {table.isGm && <SpentModifiers character={character} />}
    </>
  );
}

/** The one-roll modifiers that the character's latest roll used up. */
function SpentModifiers({ character }: { character: string }) {
  const table = useTable();
  useSignal(table.arrived);
  // A defence is rolled within its attack's entry.
  const spentIn = (entry: Entry) =>
    entry.spent?.filter((each) => each.character === character) ?? [];
  const latest = table.entries.findLast(
    (entry) =>
      (entry.roll?.character === character || spentIn(entry).length) &&
      !entry.amends &&
      !entry.reveals,
  );
  const spent = latest && !undoneBy(table, latest) ? spentIn(latest) : [];
  return (
    <>
      {spent.map((modifier) => (
        <span key={modifier.id} class="badge modifier">
          <s>{modifierTitle(modifier)}</s> <i>spent</i>
        </span>
      ))}
    </>
  );
}
