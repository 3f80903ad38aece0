import { useEffect, useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import { SessionSelect } from "../feed/sessions";
import { useFollowed } from "../feed/useFollowed";
import { outcomeLabel, outcomeTone } from "../feed/words";
import type { Answers, Luck } from "../generated/protocol";
import type { Tone } from "../kit/Badge";
import { Empty, Panel, Problem } from "../kit/layout";
import { seatLabel } from "../kit/seatNames";
import { counted } from "../kit/words";
import { DiceCheck } from "./DiceCheck";
import "./audience.css";

const REFRESH_DELAY_MS = 500;

export function Statistics() {
  const table = useTable();
  const [session, setSession] = useState<number>();
  const overall = useStatistics();
  const narrowed = useFollowed<Answers["statistics"]>(
    session ? `api/statistics?session=${session}` : undefined,
  );
  const statistics = session ? narrowed.value : overall;
  const [seat, setSeat] = useState<string>();
  const shown = statistics?.seats.find((luck) => luck.seat === seat) ?? statistics?.everyone;
  return (
    <div class="stack">
      <Panel
        title="Luck"
        actions={<SessionSelect all="All sessions" value={session} onChange={setSession} />}
      >
        <Problem refusal={narrowed.refusal} />
        {statistics?.seats.length === 0 && (
          <Empty>Charts of everyone's luck appear here after the first roll.</Empty>
        )}
        {statistics && shown?.rolls ? (
          <>
            <div class="row">
              {[statistics.everyone, ...statistics.seats].map((luck) => (
                <button
                  key={luck.seat}
                  type="button"
                  class="small"
                  aria-pressed={luck === shown}
                  onClick={() => setSeat(luck.seat)}
                >
                  {seatLabel(table, luck.seat ?? "") ?? luck.name}: {counted(luck.rolls, "roll")}
                </button>
              ))}
            </div>
            <Charts luck={shown} />
          </>
        ) : null}
      </Panel>
      <DiceCheck />
    </div>
  );
}

/** Most rolls change no record, so `useAnswer` would miss them. */
function useStatistics(): Answers["statistics"] | undefined {
  const table = useTable();
  const [statistics, setStatistics] = useState<Answers["statistics"]>();
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function ask() {
      timer = undefined;
      const answer = await table.query<Answers["statistics"]>({ type: "statistics" });
      if (answer.ok) setStatistics(answer.preview);
    }
    function askSoon() {
      timer ??= setTimeout(ask, REFRESH_DELAY_MS);
    }
    const stopArrivals = table.arrived.on(askSoon);
    const stopResets = table.reset.on(() => {
      setStatistics(undefined);
      void ask();
    });
    void ask();
    return () => {
      stopArrivals();
      stopResets();
      clearTimeout(timer);
    };
  }, [table]);
  return statistics;
}

function Charts({ luck }: { luck: Luck }) {
  const { catalogue } = useTable();
  const fair = luck.rolls / luck.faces.length;
  const withOdds = luck.outcomes.reduce((sum, { times }) => sum + times, 0);
  return (
    <div class="charts">
      <Chart
        title="Faces"
        against="a fair die"
        note={`The average is ${luck.mean?.toFixed(1)}, and lower is luckier. ${evenness(luck)}`}
        bars={luck.faces.map((times, index) => ({
          label: `${index + 1}`,
          times,
          expected: fair,
          tone: "accent",
        }))}
      />
      <Chart
        title="Outcomes"
        against="their odds"
        note={`Counts ${counted(withOdds, "roll")} with nothing hidden, as rolled and before any amending.`}
        bars={luck.outcomes.map(({ outcome, ...counts }) => ({
          ...counts,
          label: outcomeLabel(catalogue, outcome),
          tone: outcomeTone(outcome),
        }))}
      />
    </div>
  );
}

function evenness({ as_uneven }: Luck): string {
  if (as_uneven === undefined) return "It is too early to judge the die.";
  const share = as_uneven < 0.01 ? "under 1" : Math.round(100 * as_uneven);
  return `A fair die falls at least this unevenly ${share}% of the time.`;
}

interface Bar {
  label: string;
  times: number;
  expected: number;
  tone: Tone;
}

/** A bar chart that is marked up as a list, so that a screen reader gets every number. */
function Chart(props: { title: string; against: string; note: string; bars: Bar[] }) {
  const tallest = Math.max(1, ...props.bars.flatMap((bar) => [bar.times, bar.expected]));
  const height = (times: number) => `${(100 * times) / tallest}%`;
  return (
    <figure class="chart stack tight">
      <figcaption class="row between">
        <strong>{props.title}</strong>
        <small class="key">{props.against}</small>
      </figcaption>
      <ol>
        {props.bars.map(({ label, times, expected, tone }) => {
          const words = `${label}: ${counted(times, "time")}, against ${expected.toFixed(1)} expected`;
          return (
            <li key={label} class={tone} title={words}>
              <span class="unseen">{words}</span>
              <span class="column" aria-hidden="true">
                <span
                  class="bar"
                  style={{ height: height(times) }}
                  data-times={times || undefined}
                />
                <span class="expected" style={{ bottom: height(expected) }} />
              </span>
              <small aria-hidden="true">{label}</small>
            </li>
          );
        })}
      </ol>
      <small>{props.note}</small>
    </figure>
  );
}
