import { useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import { DialogButton } from "../kit/Dialog";
import { RequestButton, useFetched, useRequest } from "../kit/http";
import { PasswordInput } from "../kit/inputs";

export const WHY_A_PASSWORD =
  "With it, the invite gets you back in on any device, without the GM. Six characters or more.";

/** A player's own. A GM's seat cannot be had through the invite, so it has no use for one. */
export function SetPassword() {
  const table = useTable();
  const [changes, setChanges] = useState(0);
  const me = useFetched(() => table.call<{ has_password?: boolean }>("api/me"), [changes]);
  const isSet = Boolean(me.value?.has_password);
  return (
    <DialogButton label={isSet ? "Change my password" : "Set a password"} title="Your password">
      {(close) => (
        <PasswordForm
          isSet={isSet}
          onDone={() => {
            setChanges(changes + 1);
            close();
          }}
        />
      )}
    </DialogButton>
  );
}

function PasswordForm({ isSet, onDone }: { isSet: boolean; onDone(): void }) {
  const table = useTable();
  const [password, setPassword] = useState<string>();
  const { request, busy, refusal } = useRequest();
  function save(event: Event) {
    event.preventDefault();
    void request(() => table.call("api/password", { body: { password } }), onDone);
  }
  return (
    <form class="stack" onSubmit={save}>
      <PasswordInput
        label="New password"
        isNew
        required
        hint={WHY_A_PASSWORD}
        problem={refusal?.message}
        value={password}
        onChange={setPassword}
      />
      <div class="row end">
        {isSet && (
          <RequestButton
            ask={() => table.call("api/password", { method: "DELETE" })}
            onDone={onDone}
          >
            Remove my password
          </RequestButton>
        )}
        <button type="submit" class="primary" aria-busy={busy}>
          Save
        </button>
      </div>
    </form>
  );
}
