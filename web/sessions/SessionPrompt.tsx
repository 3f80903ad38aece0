import { useState } from "preact/hooks";
import { useSignal, useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import { useSessions } from "../feed/sessions";
import { DialogButton } from "../kit/Dialog";
import { lazy } from "../kit/lazy";
import "./prompt.css";

const StartSession = lazy(async () => (await import("./routine")).StartSession);

interface Gap {
  /** The last entry before it. */
  after: number;
  /** The first entry since, or the next to come. */
  since: number;
}

/** The latest long silence among the entries at hand, counting the one that may last until now. */
function latestGap({ entries, seq, catalogue }: Table): Gap | undefined {
  const played = entries.filter(({ seat }) => seat !== "server");
  const moments = [...played, { seq: seq + 1, at: new Date().toISOString() }];
  const gaps = played.flatMap((entry, index) => {
    const next = moments[index + 1] ?? entry;
    const seconds = (Date.parse(next.at) - Date.parse(entry.at)) / 1000;
    return seconds >= catalogue.session_gap ? [{ after: entry.seq, since: next.seq }] : [];
  });
  return gaps.at(-1);
}

/** Offers the GM a new session when play resumes after a long gap. */
export function SessionPrompt() {
  const table = useTable();
  useSignal(table.arrived);
  const latest = useSessions().at(-1);
  const [dismissed, setDismissed] = useState<number>();
  const gap = latestGap(table);
  if (!gap || gap.after === dismissed) return null;
  if (latest && (latest.last ?? latest.first) >= gap.since) return null;
  return (
    <section class="session-prompt row" aria-label="A new session">
      <p>It has been a while since the last game. Is this a new session?</p>
      <DialogButton class="primary" label="Start a session" title="Start a session" wide>
        {(close) => <StartSession since={gap.since} onDone={close} />}
      </DialogButton>
      <button type="button" class="quiet" onClick={() => setDismissed(gap.after)}>
        Not now
      </button>
    </section>
  );
}
