import { X } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { useSender, useTable } from "../connection/hooks";
import type { Entry } from "../connection/wire";
import type { ModifierTerms } from "../generated/protocol";
import { CommandButton } from "../kit/commands";
import { DialogButton } from "../kit/Dialog";
import { draggable } from "../kit/dragging";
import { Fields } from "../kit/fields";
import { Icon } from "../kit/Icon";
import { Check, NumberInput, TextInput } from "../kit/inputs";
import { useKeys } from "../kit/keys";
import { Panel, Problem } from "../kit/layout";
import { SentInSecret } from "../kit/SentInSecret";
import { signed } from "../kit/words";
import { LimitFields } from "../sheet/limits";
import { limitsAndLifetime, ModifierChip, modifierTitle, modifierTone } from "../sheet/modifiers";
import { type PushTerms, pushCommand, USUAL_LABEL, VALUES } from "./pushing";
import type { Targets } from "./targets";

interface Props {
  targets: Targets;
  onPushed?(entry: Entry): void;
}

/** Pick who, then click a value or a preset. */
export function ModifiersPanel({ targets, onPushed }: Props) {
  const table = useTable();
  const [draft, setDraft] = useState<Partial<PushTerms>>({});
  const [isOnScene, setOnScene] = useState(false);
  const { send, refusal, clear } = useSender();
  const [sent, setSent] = useState<Entry>();
  useEffect(() => setSent(undefined), [targets.ids.join()]);
  function change(parts: Partial<PushTerms>) {
    clear();
    setDraft({ ...draft, ...parts });
  }
  function reset() {
    setOnScene(false);
    setDraft({});
  }
  // Whatever has been chosen overrides a preset's own terms, but never its value.
  const chosen = Object.fromEntries(Object.entries(draft).filter(([, choice]) => choice));
  const withChoices = (terms: PushTerms): PushTerms => ({
    ...terms,
    ...chosen,
    value: terms.value,
  });
  const plain = (value: number) => withChoices({ value, label: USUAL_LABEL, lasts: "next_roll" });
  const commandFor = (terms: PushTerms) => pushCommand(terms, isOnScene ? "scene" : targets);
  // Every push clears the choices, or one could carry over unnoticed.
  async function push(terms: PushTerms) {
    setSent(undefined);
    const entry = await send(commandFor(terms));
    setSent(entry);
    if (!entry) return;
    reset();
    onPushed?.(entry);
  }
  const presets = table.records.all("modifier_preset");
  const listener = useKeys(({ key, ctrlKey, metaKey, altKey }): boolean => {
    if (ctrlKey || metaKey || altKey || !listener.current?.offsetParent) return false;
    const preset = presets.find(({ hotkey }) => String(hotkey) === key);
    if (preset) void push(withChoices(preset.terms));
    return !!preset;
  });
  const next = commandFor(plain(0));
  const onScene = table.records.all("modifier").filter(({ character }) => !character);
  const whom = (
    <>
      <small role="status">
        to <b>{isOnScene ? "the whole scene" : targets.inWords}</b>,{" "}
        {limitsAndLifetime(next as ModifierTerms)}
      </small>
      {targets.picked.length > 0 && (
        <button
          type="button"
          class="quiet icon"
          aria-label="Clear the pick"
          title="Clear the pick"
          onClick={() => targets.pick([])}
        >
          <Icon of={X} />
        </button>
      )}
    </>
  );
  return (
    <Panel title="Modifiers" actions={whom}>
      <div class="gm-values" ref={listener}>
        {VALUES.map((value) => (
          <button
            key={value}
            type="button"
            class={`toned ${modifierTone({ value, hidden: !!draft.hidden })}`}
            aria-label={`Push ${signed(value)}`}
            onClick={() => push(plain(value))}
          >
            {signed(value)}
          </button>
        ))}
      </div>
      <Presets onPush={(terms) => push(withChoices(terms))} />
      <Problem refusal={refusal} />
      <SentInSecret entry={sent} />
      <details class="gm-more">
        <summary class="muted">Why, how long, hidden, limits, presets</summary>
        <form
          class="stack"
          onSubmit={(event) => {
            event.preventDefault();
            void push(plain(draft.value ?? 0));
          }}
        >
          <div class="fields">
            <TextInput
              label="Why"
              placeholder={USUAL_LABEL}
              value={draft.label}
              onChange={(label) => change({ label })}
            />
            <Fields
              form="type:modifier.push"
              only={["lasts"]}
              value={{ lasts: isOnScene ? next.lasts : draft.lasts }}
              onChange={change}
            />
          </div>
          <div class="row gm-switches">
            <Check label="Hidden" value={draft.hidden} onChange={(hidden) => change({ hidden })} />
            <Check label="On the whole scene" value={isOnScene} onChange={setOnScene} />
          </div>
          <div class="fields">
            <LimitFields characters={targets.ids} value={draft} onChange={change} />
            <NumberInput
              label="Another value"
              required
              value={draft.value}
              onChange={(value) => change({ value })}
            />
          </div>
          <div class="row end">
            <ForgetPresets />
            {draft.value !== undefined && (
              <CommandButton
                command={{ ...plain(draft.value), type: "preset.save" }}
                onDone={reset}
              >
                Save as a preset
              </CommandButton>
            )}
            <button type="submit" class="primary">
              Push
            </button>
          </div>
        </form>
      </details>
      {onScene.length > 0 && (
        <div class="row">
          <small>On the scene:</small>
          {onScene.map((modifier) => (
            <ModifierChip key={modifier.id} modifier={modifier} />
          ))}
        </div>
      )}
    </Panel>
  );
}

function Presets({ onPush }: { onPush(terms: PushTerms): void }) {
  const presets = useTable().records.all("modifier_preset");
  if (!presets.length) return null;
  return (
    <div class="row gm-presets">
      {presets.map(({ id, terms, hotkey }) => (
        <span
          key={id}
          {...draggable(modifierTitle(terms), { ...terms, type: "modifier.push", covers: "party" })}
        >
          <button
            type="button"
            class={`chip ${modifierTone(terms)}`}
            title={limitsAndLifetime(terms)}
            aria-keyshortcuts={hotkey?.toString()}
            onClick={() => onPush(terms)}
          >
            {hotkey && <kbd>{hotkey}</kbd>} {modifierTitle(terms)}
          </button>
        </span>
      ))}
    </div>
  );
}

function ForgetPresets() {
  const presets = useTable().records.all("modifier_preset");
  if (!presets.length) return null;
  return (
    <DialogButton label="Presets…" class="quiet" title="Presets">
      {() => (
        <ul class="list">
          {presets.map(({ id, terms }) => (
            <li key={id} class="row">
              <span class="grow">
                <b>{modifierTitle(terms)}</b> <small>{limitsAndLifetime(terms)}</small>
              </span>
              <CommandButton
                class="small danger"
                name={`Forget ${modifierTitle(terms)}`}
                command={{ type: "preset.forget", preset: id }}
              >
                Forget
              </CommandButton>
            </li>
          ))}
        </ul>
      )}
    </DialogButton>
  );
}
