import { sharingScreen } from "../kit/hidingSecrets";
import { StoredValue } from "../kit/stored";

/** 0.1.0 kept "Hide secrets" for the tab. Reloading that tab must not show them on stream. */
export function adoptOldStorage(): void {
  const inTheTab = new StoredValue<boolean>("sessionStorage", "sharing");
  if (!inTheTab.get()) return;
  sharingScreen.set(true);
  inTheTab.set(undefined);
}
