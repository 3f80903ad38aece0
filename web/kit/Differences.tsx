interface Props {
  differences?: string[];
  /** For a record of what was done, as opposed to something to be read before it is accepted. */
  folded?: boolean;
}

/** What a command changes. A long change goes on in indented lines under its first. */
export function Differences({ differences, folded }: Props) {
  return differences?.length ? (
    <ul class="differences" aria-label="Changes">
      {differences.map((difference, index) => {
        const [first, ...lines] = difference.split("\n");
        return (
          <li key={index}>
            {folded && lines.length ? (
              <details>
                <summary>
                  {first} <u>Read it all</u>
                </summary>
                <Outline lines={lines} />
              </details>
            ) : (
              <>
                {first}
                <Outline lines={lines} />
              </>
            )}
          </li>
        );
      })}
    </ul>
  ) : null;
}

/** Each line is an item of the nearest one above it that is indented less. */
function Outline({ lines }: { lines: string[] }) {
  const indentOf = (line: string) => line.length - line.trimStart().length;
  const items: { text: string; under: string[] }[] = [];
  for (const line of lines) {
    if (indentOf(line) > indentOf(lines[0] ?? "")) items.at(-1)?.under.push(line);
    else items.push({ text: line.trim(), under: [] });
  }
  return items.length ? (
    <ul>
      {items.map(({ text, under }, index) => (
        <li key={index}>
          {text}
          <Outline lines={under} />
        </li>
      ))}
    </ul>
  ) : null;
}
