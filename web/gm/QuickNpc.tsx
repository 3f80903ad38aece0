import { useAnswer } from "../connection/hooks";
import { CommandDialog } from "../kit/commands";
import { Problem } from "../kit/layout";
import { Build } from "../sheet/Review";

export function QuickNpc() {
  return (
    <CommandDialog
      label="Quick NPC"
      class="small"
      title="A secret character"
      type="npc.make"
      submit="Make"
      after={({ abilities }, _, refusal) => !refusal && <AsRead abilities={abilities} />}
    />
  );
}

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
