import { useAnswer } from "../connection/hooks";
import { CommandForm } from "../kit/commands";
import { Problem } from "../kit/layout";
import { Build } from "../sheet/Review";
import type { QuickAction } from "./ActionButton";

export const QUICK_NPC: QuickAction = {
  label: "Quick NPC",
  form: (close) => (
    <CommandForm
      type="npc.make"
      submit="Make"
      onDone={close}
      after={({ abilities }, _, refusal) => !refusal && <AsRead abilities={abilities} />}
    />
  ),
};

function AsRead({ abilities }: { abilities?: string }) {
  const { value, refusal } = useAnswer(abilities ? { type: "npc.read", abilities } : undefined);
  if (!value) return <Problem refusal={refusal} />;
  return (
    <section class="stack tight review" aria-label="What was read">
      <Build sheet={value.sheet} />
      {value.remarks.map(({ text, message }, index) => (
        <small key={index}>
          “{text}”: {message}
        </small>
      ))}
    </section>
  );
}
