import { useState } from "preact/hooks";
import { type Preview, usePreview } from "../connection/hooks";
import type { Arrival, Facts, MaterialSort, ReadAs } from "../generated/protocol";
import { CommandButton, PreviewNotices } from "../kit/commands";
import { Check, Select } from "../kit/inputs";
import { Problem } from "../kit/layout";
import { useDraft } from "../kit/useDraft";
import { SheetText } from "../sheet/SheetText";

const EXAMPLE = `Scout
Bow (MA) (b): Shoots straight.
Stealth (MA) (b), Tracking (IU) (d)
Equipment: Longbow, Arrows
Cost: 8 HP for the first term, 4 after`;

const READINGS: { value: ReadAs; label: string }[] = [
  { value: "abilities", label: "Only abilities" },
  { value: "package", label: "One race or profession" },
  { value: "creature", label: "An NPC or creature" },
  { value: "hero", label: "A ready hero" },
];

const HEADINGS: Record<MaterialSort, string> = {
  package: "Packages",
  ability: "Abilities",
  gear: "Gear",
  hero: "Ready heroes",
  creature: "Creatures",
  encounter: "Encounters",
};

const LONGEST_UNFOLDED = 20;

export function Import({ onDone }: { onDone(): void }) {
  const [text, setText, discard] = useDraft<string | undefined>("import: text", undefined);
  const [readAs, setReadAs] = useState<ReadAs>();
  function done() {
    discard();
    onDone();
  }
  return (
    <div class="side-by-side">
      <div class="stack">
        <SheetText
          label="A list, a table or a pack"
          example={EXAMPLE}
          text={text}
          onChange={setText}
        />
        <Select
          label="Read it as"
          blank="Whatever it looks like"
          choices={READINGS}
          value={readAs}
          onChange={setReadAs}
        />
      </div>
      {text ? (
        <ImportPreview {...{ text, readAs }} onDone={done} />
      ) : (
        <p class="muted">
          Paste abilities, a race or a profession, or open a pack from another GM. A list under a
          name becomes a package, which a player takes in one step.
        </p>
      )}
    </div>
  );
}

export function ImportPreview(props: { text: string; readAs?: ReadAs; onDone(): void }) {
  const [replace, setReplace] = useState(false);
  const command = {
    type: "library.import",
    text: props.text,
    read_as: props.readAs,
    replace,
  } as const;
  const { value, refusal } = usePreview<Preview & Pick<Facts, "imported" | "remarks">>(command);
  if (!value) return <Problem refusal={refusal} />;
  const { about, added, replaced, differing } = value.imported;
  const isFew = added.length + replaced.length <= LONGEST_UNFOLDED;
  return (
    <section class="stack arrivals" aria-label="What it brings">
      {about && <p>{about}</p>}
      <PreviewNotices notices={value.notices} />
      <div>
        {Object.entries(HEADINGS).map(([sort, title]) => (
          <Arrivals
            key={sort}
            title={title}
            of={added.filter((each) => each.sort === sort)}
            open={isFew}
          />
        ))}
        <Arrivals title="Replaced" of={replaced} open={isFew} />
        <Arrivals
          title="Left out, as the library has another version"
          of={differing}
          open={isFew}
        />
      </div>
      {(differing.length > 0 || replace) && (
        <Check label="Replace the library's versions" value={replace} onChange={setReplace} />
      )}
      {value.remarks.map(({ line, text, message }, index) => (
        <small key={index}>
          Line {line}, “{text}”: {message}
        </small>
      ))}
      {added.length + replaced.length > 0 && (
        <div class="row end">
          <CommandButton class="primary" command={command} onDone={props.onDone}>
            Add to the library
          </CommandButton>
        </div>
      )}
    </section>
  );
}

function Arrivals({ title, of: arrivals, open }: { title: string; of: Arrival[]; open: boolean }) {
  return arrivals.length ? (
    <details open={open}>
      <summary>
        {title} ({arrivals.length})
      </summary>
      <ul>
        {arrivals.map(({ name, gist }, index) => (
          <li key={index}>
            <b>{name}</b> <small>{gist}</small>
          </li>
        ))}
      </ul>
    </details>
  ) : null;
}
