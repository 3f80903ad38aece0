import { useState } from "preact/hooks";
import { useSender, useTable } from "../connection/hooks";
import type { Commands } from "../generated/protocol";
import { CommandButton } from "../kit/commands";
import { draggable } from "../kit/dragging";
import { Fields } from "../kit/fields";
import { Check, NumberInput, TextInput } from "../kit/inputs";
import { Panel, Problem } from "../kit/layout";
import { signed } from "../kit/words";
import { LimitFields } from "../sheet/limits";
import { limitsAndLifetime, ModifierChip, modifierTitle, modifierTone } from "../sheet/modifiers";
import { useDigitKeys } from "./hotkeys";
import { type Targets, TargetsLine } from "./targets";

type Terms = Omit<Commands["preset.save"], "type" | "hotkey">;

const VALUES = [-5, -4, -3, -2, -1, 1, 2, 3, 4, 5];
const USUAL_LABEL = "Circumstances";

/** Pick who, then click a value or a preset. */
export function ModifiersPanel({ targets }: { targets: Targets }) {
  const table = useTable();
  const [draft, setDraft] = useState<Partial<Terms>>({});
  const [isOnScene, setOnScene] = useState(false);
  const { send, refusal, clear } = useSender();
  function change(parts: Partial<Terms>) {
    clear();
    setDraft({ ...draft, ...parts });
  }
  function pushCommand(terms: Terms): Commands["modifier.push"] {
    const push = { ...terms, type: "modifier.push" } as const;
    if (!isOnScene) return { ...push, characters: targets.ids };
    const needsABearer = typeof terms.lasts !== "number";
    return { ...push, covers: "scene", lasts: needsABearer ? "until_removed" : terms.lasts };
  }
  const draftWithValue = (value: number) => ({
    ...draft,
    value,
    label: draft.label ?? USUAL_LABEL,
  });
  async function push(terms: Terms) {
    if (!(await send(pushCommand({ ...terms, hidden: terms.hidden || draft.hidden })))) return;
    setOnScene(false);
    setDraft((old) => ({ ...old, hidden: undefined }));
  }
  // The form is cleared after each push, or a limit or "Hidden" could carry over unnoticed.
  async function pushDraft(value: number) {
    if (!(await send(pushCommand(draftWithValue(value))))) return;
    setOnScene(false);
    setDraft({});
  }
  const presets = table.records.all("modifier_preset");
  const listener = useDigitKeys((digit) => {
    const preset = presets.find(({ hotkey }) => hotkey === digit);
    if (preset) void push(preset.terms);
    return !!preset;
  });
  const onScene = table.records.all("modifier").filter(({ character }) => !character);
  return (
    <Panel title="Modifiers" actions={<TargetsLine targets={targets} isScene={isOnScene} />}>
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
          value={{ lasts: pushCommand(draftWithValue(0)).lasts }}
          onChange={change}
        />
      </div>
      <div class="row gm-switches">
        <Check label="Hidden" value={draft.hidden} onChange={(hidden) => change({ hidden })} />
        <Check label="On the whole scene" value={isOnScene} onChange={setOnScene} />
      </div>
      <div class="gm-values" ref={listener}>
        {VALUES.map((value) => (
          <button
            key={value}
            type="button"
            class={modifierTone({ value, hidden: !!draft.hidden })}
            aria-label={`Push ${signed(value)}`}
            onClick={() => pushDraft(value)}
          >
            {signed(value)}
          </button>
        ))}
      </div>
      <Presets onPush={push} />
      <Problem refusal={refusal} />
      <details>
        <summary class="muted">Another value, limits, or a new preset</summary>
        <form
          class="stack gm-more"
          onSubmit={(event) => {
            event.preventDefault();
            void pushDraft(draft.value ?? 0);
          }}
        >
          <div class="fields">
            <NumberInput
              label="Value"
              required
              value={draft.value}
              onChange={(value) => change({ value })}
            />
            <LimitFields characters={targets.ids} value={draft} onChange={change} />
          </div>
          <div class="row end">
            {draft.value !== undefined && (
              <CommandButton
                command={{ ...draftWithValue(draft.value), type: "preset.save" }}
                onDone={() => setDraft({})}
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

function Presets({ onPush }: { onPush(terms: Terms): void }) {
  const presets = useTable().records.all("modifier_preset");
  const [isTidying, setTidying] = useState(false);
  if (!presets.length) return null;
  return (
    <div class="row gm-presets">
      {presets.map(({ id, terms, hotkey }) =>
        isTidying ? (
          <CommandButton key={id} class="danger" command={{ type: "preset.forget", preset: id }}>
            Forget {modifierTitle(terms)}
          </CommandButton>
        ) : (
          <span
            key={id}
            {...draggable(modifierTitle(terms), {
              ...terms,
              type: "modifier.push",
              covers: "party",
            })}
          >
            <button
              type="button"
              class={modifierTone(terms)}
              aria-keyshortcuts={hotkey?.toString()}
              onClick={() => onPush(terms)}
            >
              {hotkey && <kbd>{hotkey}</kbd>} {modifierTitle(terms)}{" "}
              <small>{limitsAndLifetime(terms)}</small>
            </button>
          </span>
        ),
      )}
      <button type="button" class="small quiet" onClick={() => setTidying(!isTidying)}>
        {isTidying ? "Done" : "Remove…"}
      </button>
    </div>
  );
}
