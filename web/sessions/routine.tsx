/** What the GM goes through as a session starts, and as it ends. */

import { useAnswer } from "../connection/hooks";
import type { Table } from "../connection/table";
import { useSessions } from "../feed/sessions";
import type { QuickAction } from "../gm/ActionButton";
import { useTargets } from "../gm/targets";
import { CommandForm } from "../kit/commands";
import { Face } from "../kit/Face";
import { Problem } from "../kit/layout";
import { Slot } from "../kit/Slot";
import { RecapPage } from "./RecapPage";
import { useRecap } from "./useRecap";

/** Starts a session, or ends the one that is going on. */
export function sessionAction({ records }: Table, onStarted?: () => void): QuickAction {
  const latest = records.all("session").at(-1);
  if (latest && !latest.last) {
    return { label: "End the session", form: (close) => <EndSession onDone={close} /> };
  }
  const form = (close: () => void) => (
    <StartSession
      onDone={() => {
        close();
        onStarted?.();
      }}
    />
  );
  return { label: "Start a session", wide: true, form };
}

/** `since` is the entry at which play resumed, if it has already. */
export function StartSession({ since, onDone }: { since?: number; onDone(): void }) {
  // It is there to be read aloud, so it holds no secret.
  const lastTime = useRecap(useSessions().length, true);
  const steps = useAnswer({ type: "session.routine" }).value?.steps ?? [];
  return (
    <div class="stack routine">
      <CommandForm type="session.start" fixed={{ since }} submit="Start" onDone={onDone} />
      {steps.map(({ title, advice, lines }) => (
        <section key={title} class="stack tight" aria-label={title}>
          <h3>{title}</h3>
          <small>{advice}</small>
          <ul>
            {lines.map(({ character, name, text }) => (
              <li key={character}>
                <Face of={character} size={28} /> <strong>{name}</strong> {text}
              </li>
            ))}
          </ul>
        </section>
      ))}
      {lastTime.value && (
        <details open>
          <summary>Last time, as the table knows it</summary>
          <RecapPage recap={lastTime.value.recap} />
        </details>
      )}
      <Problem refusal={lastTime.refusal} />
    </div>
  );
}

function EndSession({ onDone }: { onDone(): void }) {
  const sessions = useSessions();
  const { party } = useTargets();
  const { value } = useRecap(sessions.length);
  const awards = value?.recap.parts.find(({ topic }) => topic === "awards")?.lines ?? [];
  return (
    <div class="stack routine">
      {party.length > 0 && (
        <Slot
          name="gmAwards"
          with={{ characters: party, whom: "the party", close: () => undefined }}
        />
      )}
      <div class="foreseen" role="status">
        {awards.length > 0 && <b>Already awarded in this session</b>}
        {awards.map(({ text }, index) => (
          <p key={index}>{text}</p>
        ))}
        {value && !awards.length && <p>Nothing has been awarded in this session.</p>}
      </div>
      <CommandForm
        type="session.end"
        initial={{ title: sessions.at(-1)?.title }}
        submit="End the session"
        onDone={onDone}
        after={() => (
          <small>
            This reveals the dice's seed, so that anyone can check the rolls, and takes a backup.
          </small>
        )}
      />
    </div>
  );
}
