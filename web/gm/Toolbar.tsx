import { Slot } from "../kit/Slot";
import { ActionButton, type QuickAction } from "./ActionButton";
import { AskForm, OpposeForm } from "./requestForms";
import { REST, TimeForm } from "./Time";
import type { Targets } from "./targets";

export function tableActions(targets: Targets): QuickAction[] {
  return [
    { label: "Ask for a roll", form: (close) => <AskForm {...{ targets, close }} /> },
    { label: "Opposed roll", form: (close) => <OpposeForm {...{ targets, close }} /> },
    {
      id: "award",
      label: "Award",
      form: (close) => (
        <div class="stack">
          <Slot name="gmAwards" with={{ characters: targets.ids, whom: targets.inWords, close }} />
        </div>
      ),
    },
    { label: "Let time pass", form: (close) => <TimeForm close={close} /> },
    REST,
  ];
}

export function Toolbar({ targets }: { targets: Targets }) {
  return (
    <section class="panel gm-toolbar" aria-label="Tools">
      <div class="row gm-buttons">
        {tableActions(targets).map((action) => (
          <ActionButton key={action.label} action={action} />
        ))}
        <Slot name="gmTools" with={{}} />
      </div>
    </section>
  );
}
