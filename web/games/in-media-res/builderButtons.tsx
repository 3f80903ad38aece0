import { useTable } from "../../connection/hooks";
import type { Ability, DesignIn } from "../../generated/protocol";
import { DialogButton } from "../../kit/Dialog";
import type { SheetProps } from "../../kit/gameViews";
import { lazy } from "../../kit/lazy";
import { WithForms } from "../../kit/WithForms";

const Builder = lazy(async () => (await import("./Builder")).Builder);

export function BuildButton({ character }: SheetProps) {
  const title = "Build a gift or skill";
  return useTable().controls(character) ? (
    <DialogButton label="Build" name={title} class="small" title={title} wide>
      {(close) => (
        <WithForms>
          <Builder character={character.id} initial={{}} onDone={close} />
        </WithForms>
      )}
    </DialogButton>
  ) : null;
}

export function EditOptionsButton({ ability }: { ability: Ability }) {
  const fields = useTable().catalogue.forms.Design?.fields ?? [];
  const parts = Object.entries(ability).filter(([key]) => fields.some(({ name }) => name === key));
  const kind = ability.kind === "gift" ? "gift" : "skill";
  const initial: DesignIn = { ...Object.fromEntries(parts), kind };
  const title = `Options of ${ability.name}`;
  return (
    <DialogButton label="Options" class="small" name={title} title={title} wide>
      {(close) => (
        <WithForms>
          <Builder
            character={ability.character}
            ability={ability.id}
            {...{ initial }}
            onDone={close}
          />
        </WithForms>
      )}
    </DialogButton>
  );
}
