import { useState } from "preact/hooks";
import { useAnswer, useTable } from "../connection/hooks";
import { CommandButton, CommandDialog, CommandForm } from "../kit/commands";
import { GameTime } from "../kit/GameTime";
import { TextInput } from "../kit/inputs";
import { DialogButton, Panel } from "../kit/layout";
import { span } from "../kit/words";
import { FightStarter } from "./Fight";
import type { Targets } from "./targets";

const STEPS = [60, 600, 3600, 86400];

export function Time({ targets }: { targets: Targets }) {
  const table = useTable();
  const isFighting = table.one("fight").round > 0;
  const { round } = table.one("time_rules");
  return (
    <Panel
      title="Time"
      actions={
        <DialogButton label={<GameTime />} class="correctable" title="Set the date">
          {(close) => <DateForm onDone={close} />}
        </DialogButton>
      }
    >
      <div class="row">
        {!isFighting && (
          <CommandButton class="small" command={{ type: "clock.advance", seconds: round }}>
            +1 round
          </CommandButton>
        )}
        {STEPS.map((seconds) => (
          <CommandButton key={seconds} class="small" command={{ type: "clock.advance", seconds }}>
            +{span(seconds)}
          </CommandButton>
        ))}
        <CommandDialog
          label="Other…"
          name="Let some other time pass"
          class="small"
          title="Let time pass"
          type="clock.advance"
          submit="Let it pass"
        />
        <CommandButton class="small" command={{ type: "party.rest" }}>
          The party rests 8 hours
        </CommandButton>
        {!isFighting && <FightStarter targets={targets} />}
      </div>
    </Panel>
  );
}

function DateForm({ onDone }: { onDone(): void }) {
  const [months, setMonths] = useState(useTable().one("calendar").months.join(", "));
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
