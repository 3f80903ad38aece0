/** The two quick ways to a new character. */

import { X } from "lucide";
import { usePreview, useSender, useTable } from "../connection/hooks";
import type { Entry } from "../connection/wire";
import type { LibraryRow } from "../generated/protocol";
import { Badge } from "../kit/Badge";
import { Chip } from "../kit/Chip";
import { CommandButton, PreviewNotices } from "../kit/commands";
import { Fields } from "../kit/fields";
import { Problem } from "../kit/layout";
import { useDraft } from "../kit/useDraft";
import { Shelf } from "./Shelf";

interface Props {
  onMade(id: string): void;
}

const NONE = "None yet. The GM adds packs under Prep.";

function useNaming(form: string, busy = false) {
  const { isGm } = useTable();
  const [naming, setNaming, discard] = useDraft<{ name?: string; owner?: string }>(
    form,
    {},
    { busy },
  );
  const only = isGm ? ["name", "owner"] : ["name"];
  const inputs = <Fields form={`type:${form}`} only={only} value={naming} onChange={setNaming} />;
  return { naming, inputs, discard };
}

export function ReadyHeroes({ onMade }: Props) {
  const { naming, inputs, discard } = useNaming("hero.pick");
  function done({ character }: Entry) {
    discard();
    if (character) onMade(character);
  }
  return (
    <div class="stack">
      {inputs}
      <Shelf
        cards
        query={{ sort: "hero" }}
        empty={NONE}
        badges={(row) => row.is_in_play && <Badge>in play</Badge>}
        actions={({ id, name }) => (
          <CommandButton
            class="small primary"
            command={{ type: "hero.pick", hero: id, ...naming }}
            onDone={done}
          >
            Play {name}
          </CommandButton>
        )}
      />
    </div>
  );
}

export function FromPackages({ onMade }: Props) {
  const { isGm } = useTable();
  const { send, busy, refusal, clear } = useSender();
  const { naming, inputs, discard } = useNaming("hero.assemble", busy);
  const [picked, setPicked, discardPicks] = useDraft<LibraryRow[]>("hero.assemble: picks", [], {
    busy,
  });
  const command = {
    type: "hero.assemble",
    ...naming,
    name: naming.name ?? "Your hero",
    packages: picked.map(({ id }) => id),
  } as const;
  const preview = usePreview(picked.length ? command : undefined);
  function pick(next: LibraryRow[]) {
    clear();
    setPicked(next);
  }
  return (
    <form
      class="stack"
      onSubmit={async (event) => {
        event.preventDefault();
        const entry = await send(command);
        if (!entry?.character) return;
        discard();
        discardPicks();
        onMade(entry.character);
      }}
    >
      {inputs}
      <p class="muted">Pick a race or origin, and what professions the budget allows.</p>
      <Shelf
        cards
        query={{ sort: "package" }}
        empty={NONE}
        badges={(row) => row.race && <Badge tone="accent">race or origin</Badge>}
        actions={(row) => {
          const isPicked = picked.some(({ id }) => id === row.id);
          const label = isPicked ? "Another term" : "Add";
          const kept = picked.filter(({ race }) => !(race && row.race));
          return isPicked && row.race ? (
            <Badge tone="good">picked</Badge>
          ) : (
            <button
              type="button"
              class="small"
              aria-label={`${row.name}: ${label}`}
              onClick={() => pick([...kept, row])}
            >
              {label}
            </button>
          );
        }}
      />
      {picked.length > 0 && (
        <div class="stack tight package-bill">
          <div class="row">
            {picked.map(({ name }, index) => (
              <Chip
                key={index}
                icon={X}
                title="Leave it out"
                onClick={() => pick(picked.toSpliced(index, 1))}
              >
                {name}
              </Chip>
            ))}
            <span class="grow" />
            <button type="submit" class="primary" aria-busy={busy}>
              {isGm ? "Add character" : "Send to the GM"}
            </button>
          </div>
          <Problem refusal={refusal ?? preview.refusal} />
          <PreviewNotices notices={preview.value?.notices} />
        </div>
      )}
    </form>
  );
}
