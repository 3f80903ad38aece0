import { useRef, useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import { SessionSelect, useSessions } from "../feed/sessions";
import type { Recap, RecapLine } from "../generated/protocol";
import { ActionButton } from "../gm/ActionButton";
import { CopyButton } from "../kit/CopyButton";
import { CommandButton, CommandDialog } from "../kit/commands";
import { DialogButton } from "../kit/Dialog";
import { Check } from "../kit/inputs";
import { Empty, Panel, Problem } from "../kit/layout";
import { RecapPage } from "./RecapPage";
import { sessionAction } from "./routine";
import { useRecap } from "./useRecap";

/** The Sessions tab: one session's recap, and the GM's buttons to start and end one. */
export function Sessions() {
  const table = useTable();
  const sessions = useSessions();
  const [picked, setPicked] = useState<number>();
  const number = Math.min(picked ?? Infinity, sessions.length);
  const { value, refusal } = useRecap(number);
  const latest = sessions.at(-1);
  const isGoingOn = latest && !latest.last;
  return (
    <div class="sessions stack">
      <div class="row">
        <SessionSelect value={number} onChange={setPicked} />
        {value && (
          <DialogButton label="Copy for Discord" title="Copy for Discord" wide>
            {() => <Pieces number={number} />}
          </DialogButton>
        )}
        {value && table.isGm && <Write recap={value.recap} />}
        {table.isGm && (
          <ActionButton
            key={isGoingOn}
            class="primary last"
            action={sessionAction(table, () => setPicked(undefined))}
          />
        )}
      </div>
      {!latest && (
        <Panel title="Sessions">
          <Empty>
            {table.isGm
              ? "Start a session when the table sits down. Its recap is written here as you play."
              : "Once the GM starts a session, its recap is written here as you play."}
          </Empty>
        </Panel>
      )}
      <Problem refusal={refusal} />
      {latest && !value && !refusal && <Empty>Reading the log…</Empty>}
      {value && (
        <RecapPage
          recap={value.recap}
          besideStar={(line) => table.isGm && <StarControls line={line} />}
        />
      )}
    </div>
  );
}

function Write({ recap }: { recap: Recap }) {
  const { number, title, paragraph } = recap;
  return (
    <CommandDialog
      type="recap.write"
      label={paragraph ? "Edit the paragraph" : "Add a paragraph"}
      title={`Session ${number}, in your words`}
      fixed={{ session: number }}
      initial={{ title, paragraph }}
      keepsDraft
      submit="Save"
    />
  );
}

function StarControls({ line: { seq, note } }: { line: RecapLine }) {
  return (
    <div class="row">
      <CommandDialog
        type="recap.star"
        class="quiet small"
        label={note ? "Edit the note" : "Add a note"}
        title="A note on this moment"
        fixed={{ seq, starred: true }}
        initial={{ note }}
        keepsDraft
        submit="Save"
      />
      <CommandButton class="quiet small" command={{ type: "recap.star", seq, starred: false }}>
        Unstar
      </CommandButton>
    </div>
  );
}

/** The GM's own recap holds secrets, so what they copy is the spectators' unless they say so. */
function Pieces({ number }: { number: number }) {
  const table = useTable();
  const [isWhole, setIsWhole] = useState(false);
  const { value, refusal } = useRecap(number, !isWhole);
  const pieces = value?.pieces ?? [];
  return (
    <div class="stack">
      {table.seat && !table.discreet && (
        <Check
          label={table.isGm ? "Include the GM's secrets" : "Include what only I can see"}
          value={isWhole}
          onChange={setIsWhole}
        />
      )}
      <Problem refusal={refusal} />
      {pieces.map((text, index) => (
        <Piece key={index} label={`Message ${index + 1} of ${pieces.length}`} text={text} />
      ))}
    </div>
  );
}

function Piece({ label, text }: { label: string; text: string }) {
  const box = useRef<HTMLTextAreaElement>(null);
  return (
    <div class="stack tight">
      <div class="row between">
        <strong>{label}</strong>
        <CopyButton label={label} from={box} />
      </div>
      <textarea ref={box} readOnly rows={7} aria-label={label} value={text} />
    </div>
  );
}
