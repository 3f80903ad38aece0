import { useLayoutEffect, useRef } from "preact/hooks";
import { useSender, useTable } from "../connection/hooks";
import type { Command } from "../connection/wire";
import type { Records, SettingsSection } from "../generated/protocol";
import { Badge } from "../kit/Badge";
import { Fields, shownFields, type Values } from "../kit/fields";
import { Panel, Problem } from "../kit/layout";
import "./gm.css";
import { useDraft } from "../kit/useDraft";

export function Settings() {
  const table = useTable();
  const info = table.one("table");
  const sections = table.catalogue.settings
    .filter(({ game }) => table.plays(game))
    .sort((a, b) => (a.game ?? "").localeCompare(b.game ?? ""));
  return (
    <div class="stack gm-settings">
      <Panel title="This table">
        <SettingsForm
          form="type:table.change"
          stored={info}
          command={(edits) => ({
            type: "table.change",
            name: info.name,
            games: info.games,
            ...edits,
          })}
        />
      </Panel>
      <p class="muted">
        The rest are house rules: what the books leave open or to the GM. Every change is announced
        in the feed, and can be undone there.
      </p>
      {sections.map((section) => (
        <Section key={section.section} {...section} />
      ))}
    </div>
  );
}

function Section({ section, title }: SettingsSection) {
  const table = useTable();
  const form = `record:${section}`;
  return (
    <Panel title={title} actions={<Badge>House rules</Badge>}>
      <small>{table.catalogue.forms[form]?.about}</small>
      <SettingsForm
        form={form}
        stored={table.one(section as keyof Records)}
        command={(values) => ({ type: "settings.change", section, values })}
      />
    </Panel>
  );
}

const NOT_SETTINGS = ["id", "character"];

/** Foundry's window can be closed on a change that looks made, and has yet to be saved. */
function useNewsIfLeft(isUnsaved: boolean): void {
  const table = useTable();
  const latest = useRef(isUnsaved);
  latest.current = isUnsaved;
  useLayoutEffect(
    () => () => {
      const message = "A change in Settings is not saved yet. Go back there and press Save.";
      if (latest.current) table.refusedUnseen.emit({ code: "refused", message });
    },
    [],
  );
}

/** Sends only what was edited here, so that a co-GM's change to another field stands. */
function SettingsForm(props: { form: string; stored: Values; command(edits: Values): Command }) {
  const { form, stored } = props;
  const { send, busy, refusal, clear } = useSender();
  const [edits, setEdits] = useDraft<Values>(`settings:${form}`, {}, { busy });
  const fields = shownFields(useTable(), { form, omit: NOT_SETTINGS });
  const differing = (values: Values) =>
    fields
      .map(({ name = "", default: usual }) => ({ name, value: values[name], usual }))
      .filter(({ name, value }) => JSON.stringify(value) !== JSON.stringify(stored[name]));
  const changed = differing({ ...stored, ...edits });
  useNewsIfLeft(changed.length > 0 && !busy);
  const defaults = Object.fromEntries(fields.map((field) => [field.name, field.default]));
  const hasDefaults = fields.every((field) => !field.required);
  function edit(values: Values) {
    clear();
    setEdits(Object.fromEntries(differing(values).map(({ name, value }) => [name, value])));
  }
  async function save(event: Event) {
    event.preventDefault();
    // A blank box shows its default as the placeholder, so the default is what is saved.
    const values = changed.map(({ name, value, usual }) => [name, value ?? usual ?? null]);
    if (await send(props.command(Object.fromEntries(values)))) setEdits({});
  }
  return (
    <form class="stack" onSubmit={save}>
      <Fields
        {...{ form, refusal }}
        omit={NOT_SETTINGS}
        value={{ ...stored, ...edits }}
        onChange={edit}
      />
      {!fields.some(({ name = "" }) => refusal?.fields?.[name]) && <Problem refusal={refusal} />}
      <div class="row end">
        {changed.length > 0 && <Badge>Not saved yet</Badge>}
        {hasDefaults && differing(defaults).length > 0 && (
          <button type="button" class="quiet" onClick={() => edit(defaults)}>
            Back to the defaults
          </button>
        )}
        <button type="submit" class="primary" disabled={!changed.length} aria-busy={busy}>
          Save
        </button>
      </div>
    </form>
  );
}
