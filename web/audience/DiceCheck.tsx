import { useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { HttpResult } from "../connection/http";
import type { Table } from "../connection/table";
import { callAsViewer, wholeLog } from "../feed/history";
import { CommandButton } from "../kit/commands";
import { RequestButton } from "../kit/http";
import { Panel } from "../kit/layout";
import { type Findings, recheck } from "./recheck";

const MOST_PROBLEMS_SHOWN = 10;

/** Browsers offer their cryptography only over https and on localhost. */
const checksHere = () => Boolean(crypto.subtle);

async function check(table: Table): Promise<HttpResult<Findings>> {
  if (!checksHere()) return callAsViewer(table, "api/verify");
  const log = await wholeLog(table);
  return log.ok ? { ok: true, value: await recheck(log.value) } : log;
}

export function DiceCheck() {
  const table = useTable();
  const [findings, setFindings] = useState<Findings>();
  return (
    <Panel title="Check the dice">
      <p>
        Every public die follows from a secret seed, whose hash is shown before it is used. Once the
        GM reveals the seed, anyone can work the dice out again.
      </p>
      <p class="foreseen">
        <small>Hash of the current seed</small>
        <br />
        <code>{table.one("seed").hash}</code>
      </p>
      <div class="row">
        <RequestButton class="primary" ask={() => check(table)} onDone={setFindings}>
          Check every public die
        </RequestButton>
        {table.isGm && (
          <CommandButton command={{ type: "dice.reveal" }} onDone={() => setFindings(undefined)}>
            Reveal the seed and start a new one
          </CommandButton>
        )}
      </div>
      <div role="status">{findings && <Found {...findings} />}</div>
    </Panel>
  );
}

function Found({ checked, unrevealed, problems, hashes = [] }: Findings) {
  const dice = (count: number) => `${count} ${count === 1 ? "die" : "dice"}`;
  const toneIfSound = checked ? "good" : "accent";
  const verdict = checked
    ? `${dice(checked)} checked: all match, and none is missing.`
    : "No dice to check yet.";
  return (
    <div class={`callout stack tight ${problems.length ? "bad" : toneIfSound}`}>
      <strong>{problems.length ? "The dice do not check out." : verdict}</strong>
      {problems.slice(0, MOST_PROBLEMS_SHOWN).map((problem, index) => (
        <p key={index}>{problem}</p>
      ))}
      {problems.length > MOST_PROBLEMS_SHOWN && <p>There are {problems.length} problems in all.</p>}
      {unrevealed > 0 && <p>{dice(unrevealed)} came from a seed that has not been revealed.</p>}
      {hashes.length > 0 && (
        <details>
          <summary>Hashes of the revealed seeds</summary>
          <ol>
            {hashes.map((hash) => (
              <li key={hash}>
                <code>{hash}</code>
              </li>
            ))}
          </ol>
        </details>
      )}
      <p>
        {checksHere()
          ? "Your own browser did the checking."
          : "The server did the checking, since a browser cannot over plain http. To rely on nobody, download the table and run rollwire verify on it."}
      </p>
    </div>
  );
}
