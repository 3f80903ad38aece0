import type { Table } from "../connection/table";
import { StoredValue } from "./stored";

export const sharingScreen = new StoredValue<boolean>("localStorage", "sharing");
// So that turning it off in another tab, to look something up, does not outlast a reload of this one.
const sharingThisTab = new StoredValue<boolean>("sessionStorage", "sharing");

export const startsHidingSecrets = () => Boolean(sharingScreen.get() || sharingThisTab.get());

/**
 * Makes "Hide secrets" hold for the browser, so that no reload, link or other tab shows one on stream.
 * Only a GM has the switch. Other seats ignore it, and leave it as it was.
 */
export function rememberHidingSecrets(table: Table): void {
  if (startsHidingSecrets() && !table.discreet && !table.tableId) table.setDiscreet(true);
  let wasGm: boolean | undefined;
  let wasHiding = table.discreet;
  function follow() {
    if (!table.tableId) return;
    const { isGm, discreet } = table;
    const hasNewRole = isGm !== wasGm;
    if (isGm && discreet !== wasHiding) sharingScreen.set(discreet);
    if (!isGm || discreet || wasHiding) sharingThisTab.set(isGm && discreet);
    [wasGm, wasHiding] = [isGm, discreet];
    const hides = isGm && (discreet || startsHidingSecrets());
    if (hasNewRole && hides !== discreet) table.setDiscreet(hides);
  }
  table.changed.on(follow);
  sharingScreen.onChangeElsewhere(() => {
    const showsSecrets = table.socket.active && table.isGm && !table.discreet;
    if (showsSecrets && sharingScreen.get()) table.setDiscreet(true);
  });
  follow();
}
