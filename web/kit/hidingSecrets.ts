import type { Table } from "../connection/table";
import { StoredValue } from "./stored";

export const sharingScreen = new StoredValue<boolean>("localStorage", "sharing");

/**
 * Makes "Hide secrets" hold for the browser, so that no reload, link or new tab shows one on stream.
 * Only a GM has the switch. Other seats ignore it, and leave it as it was.
 */
export function rememberHidingSecrets(table: Table): void {
  if (sharingScreen.get() && !table.discreet && !table.tableId) table.setDiscreet(true);
  let wasGm: boolean | undefined;
  let wasHiding = table.discreet;
  function follow() {
    if (!table.tableId) return;
    const { isGm, discreet } = table;
    const hasNewRole = isGm !== wasGm;
    if (isGm && discreet !== wasHiding) sharingScreen.set(discreet);
    [wasGm, wasHiding] = [isGm, discreet];
    const hides = isGm && (discreet || Boolean(sharingScreen.get()));
    if (hasNewRole && hides !== discreet) table.setDiscreet(hides);
  }
  table.changed.on(follow);
  follow();
}
