import { useTable } from "../connection/hooks";
import type { Entry } from "../connection/wire";

/** Confirms a command that leaves no trace on a screen whose secrets are hidden. */
export function SentInSecret({ entry }: { entry?: Entry }) {
  const { discreet } = useTable();
  if (!discreet || !entry || entry.card || entry.notices) return null;
  return <small role="status">Sent. It is secret, so this screen does not show it.</small>;
}
