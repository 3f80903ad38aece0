import { useAnswer, useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import { CommandDialog, CommandForm } from "../kit/commands";
import { DialogButton } from "../kit/Dialog";
import { GameTime } from "../kit/GameTime";
import { TextInput } from "../kit/inputs";
import { useDraft } from "../kit/useDraft";
import { span } from "../kit/words";
import { ActionButton, type QuickAction } from "./ActionButton";

const STEPS = [60, 600, 3600, 86400];

export const REST: QuickAction = {
  label: "Rest",
  hint: "The party rests 8 hours",
  command: { type: "party.rest" },
};

export const SET_DATE: QuickAction = {
  label: "Set the date",
  form: (close) => <DateForm onDone={close} />,
};

/** In a fight a round passes only with the turns. */
export function timeSteps(table: Table): QuickAction[] {
  const step = (length: string, seconds: number): QuickAction => ({
    label: `+${length}`,
    hint: "Let time pass",
    command: { type: "clock.advance", seconds },
  });
  const round = table.one("fight").round ? [] : [step("1 round", table.one("time_rules").round)];
  return [...round, ...STEPS.map((seconds) => step(span(seconds), seconds))];
}

export function TimeForm({ close }: { close(): void }) {
  return (
    <div class="stack">
      <div class="row between">
        <GameTime />
        <DialogButton label="Set the date" title="Set the date" class="small quiet">
          {() => <DateForm onDone={close} />}
        </DialogButton>
      </div>
      <div class="row">
        {timeSteps(useTable()).map((action) => (
          <ActionButton key={action.label} action={action} onDone={close} />
        ))}
        <CommandDialog
          label="Other…"
          name="Let some other time pass"
          title="Let time pass"
          type="clock.advance"
          submit="Let it pass"
          onDone={close}
        />
      </div>
    </div>
  );
}

function DateForm({ onDone }: { onDone(): void }) {
  const [months, setMonths] = useDraft("months", useTable().one("calendar").months.join(", "), {
    untilClosed: true,
  });
  const today = useAnswer({ type: "calendar.today" }).value;
  if (!today) return null;
  return (
    <CommandForm
      type="calendar.set"
      initial={today.date}
      fixed={{ months: months.split(",").flatMap((month) => month.trim() || []) }}
      submit="Set the date"
      preview
      onDone={onDone}
    >
      {() => (
        <TextInput
          label="Names of the months"
          hint="Optional, with commas between. Setting the date lets no time pass."
          value={months}
          onChange={(typed) => setMonths(typed ?? "")}
        />
      )}
    </CommandForm>
  );
}
