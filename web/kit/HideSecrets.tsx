import { Eye, EyeOff } from "lucide";
import { useTable } from "../connection/hooks";
import { Icon } from "./Icon";

/** The GM's switch for sharing the screen. Other seats have none. */
export function HideSecrets() {
  const table = useTable();
  return table.isGm ? (
    <label
      class={`chip switch ${table.discreet ? "secret" : ""}`}
      title="Hide secrets, for when you share this screen"
    >
      <input
        type="checkbox"
        aria-label="Hide secrets"
        checked={table.discreet}
        onChange={(event) => table.setDiscreet(event.currentTarget.checked)}
      />
      <Icon of={table.discreet ? EyeOff : Eye} />
      <span>{table.discreet ? "Secrets hidden" : "Hide secrets"}</span>
    </label>
  ) : null;
}
