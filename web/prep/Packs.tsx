/** Filling the library from packs and pasted lists, and passing it on. */

import { Download, Upload } from "lucide";
import { useState } from "preact/hooks";
import { useAnswer, useTable } from "../connection/hooks";
import type { Refusal } from "../connection/wire";
import type { Commands } from "../generated/protocol";
import { CommandButton } from "../kit/commands";
import { Dialog, DialogButton } from "../kit/Dialog";
import { download } from "../kit/download";
import { Fields } from "../kit/fields";
import { Icon } from "../kit/Icon";
import { Select } from "../kit/inputs";
import { Panel, Problem } from "../kit/layout";
import { useDraft } from "../kit/useDraft";
import { Import, ImportPreview } from "./Import";

const OWN_PACKS = {
  "Rollwire Fantasy": "fantasy-pack.json",
  "Rollwire Modern": "modern-pack.json",
};
const NOT_FETCHED = { message: "The pack could not be fetched. Try again." };

export function Packs() {
  const { value } = useAnswer({ type: "library.read", sort: "package", most: 0 });
  const sources = value?.sources ?? {};
  const label = (icon: typeof Upload, words: string) => (
    <>
      <Icon of={icon} /> {words}
    </>
  );
  return (
    <Panel
      title="Packs"
      actions={
        <>
          <DialogButton label={label(Upload, "Import")} class="small" title="Import" wide>
            {(close) => <Import onDone={close} />}
          </DialogButton>
          <DialogButton label={label(Download, "Download")} class="small" title="Download a pack">
            {(close) => <Export sources={Object.keys(sources)} onDone={close} />}
          </DialogButton>
        </>
      }
    >
      {value && !Object.keys(sources).length && (
        <p class="muted">
          Start with abilities, gear, ready heroes and foes from one of Rollwire's own packs, or
          import your own lists.
        </p>
      )}
      <div class="row">
        {Object.entries(sources).map(([source, count]) => (
          <CommandButton
            key={source}
            class="small quiet"
            confirm={`Remove all that came with ${source}?`}
            command={{ type: "library.remove_pack", source }}
          >
            Remove {source} ({count})
          </CommandButton>
        ))}
        {value &&
          Object.entries(OWN_PACKS).map(
            ([name, file]) => !sources[name] && <OwnPack key={name} name={name} file={file} />,
          )}
      </div>
    </Panel>
  );
}

function OwnPack({ name, file }: { name: string; file: string }) {
  const { server } = useTable().address;
  const [text, setText] = useState<string>();
  const [refusal, setRefusal] = useState<Pick<Refusal, "message">>();
  async function open() {
    const response = await fetch(new URL(file, server)).catch(() => undefined);
    setRefusal(response?.ok ? undefined : NOT_FETCHED);
    if (response?.ok) setText(await response.text());
  }
  const close = () => setText(undefined);
  return (
    <>
      <button type="button" onClick={open}>
        Add {name}
      </button>
      <Problem refusal={refusal} />
      {text && (
        <Dialog title={name} onClose={close}>
          <ImportPreview text={text} onDone={close} />
        </Dialog>
      )}
    </>
  );
}

function Export({ sources, onDone }: { sources: string[]; onDone(): void }) {
  const table = useTable();
  const [choices, setChoices] = useDraft<Omit<Commands["library.export"], "type">>(
    "pack",
    {
      name: table.one("table").name,
      sorts: ["ability", "package", "gear", "hero", "creature", "encounter"],
    },
    { untilClosed: true },
  );
  const { value, refusal } = useAnswer(
    choices.name ? { type: "library.export", ...choices } : undefined,
  );
  function save(text: string) {
    download(`${choices.name}.pack.json`, new Blob([text], { type: "application/json" }));
    onDone();
  }
  return (
    <div class="stack">
      <Fields form="type:library.export" omit={["source"]} value={choices} onChange={setChoices} />
      <Select
        label="From"
        blank="The whole library"
        choices={sources.map((source) => ({ value: source, label: source }))}
        value={choices.source}
        onChange={(source) => setChoices({ ...choices, source })}
      />
      {value && (
        <p class="foreseen" role="status">
          It holds {value.holds}. Creatures and encounters go with your notes on them.
        </p>
      )}
      <Problem refusal={refusal} />
      <div class="row end">
        <button
          type="button"
          class="primary"
          disabled={!value}
          onClick={() => value && save(value.text)}
        >
          Download
        </button>
      </div>
    </div>
  );
}
