// Timing, and printing the results as Markdown.

export function percentile(values, share) {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.ceil(sorted.length * share) - 1];
}

export const median = (values) => percentile(values, 0.5);

export async function repeated(count, each) {
  const results = [];
  for (let index = 0; index < count; index++) results.push(await each(index));
  return results;
}

export async function timed(action) {
  const started = performance.now();
  await action();
  return performance.now() - started;
}

/** The median time of each action. They take turns, so that drift is shared between them. */
export async function sideBySide(count, actions) {
  const rounds = await repeated(count, () => repeated(actions.length, (i) => timed(actions[i])));
  return actions.map((_, index) => median(rounds.map((round) => round[index])));
}

export const whole = (value) => Math.round(value).toLocaleString("en-US");
export const ms = (value) => `${value < 100 ? value.toFixed(1) : whole(value)} ms`;
export const ratio = (value, base) => `${(value / base).toFixed(2)}x`;
export const target = (words, met) => `${words}: ${met ? "met" : "**missed**"}`;

export function printTable(title, heads, rows, note) {
  const lines = [heads, heads.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`);
  console.log(`### ${title}\n\n${lines.join("\n")}\n${note ? `\n${note}\n` : ""}`);
}
