import { Hourglass } from "lucide";
import type { ComponentChildren } from "preact";
import { Returns } from "../audience/Returns";
import type { Status } from "../connection/connection";
import { useTable } from "../connection/hooks";
import { Chip } from "../kit/Chip";
import { GameTime } from "../kit/GameTime";
import { HideSecrets } from "../kit/HideSecrets";
import { ThemeSwitch } from "./Lobby";

const STATUSES: Partial<Record<Status, string>> = {
  connecting: "Connecting",
  online: "Connected",
  reconnecting: "Reconnecting",
};

/** `children` are the tabs of the views, which a phone has at the bottom instead. */
export function TopBar({ menu, children }: Record<"menu" | "children", ComponentChildren>) {
  const table = useTable();
  const { name } = table.one("table");
  // A table is drawn a moment before its socket has first connected, which is no trouble.
  const isOnline = table.status !== "reconnecting";
  const promise = table.seat ? " What you do now is sent when it is back." : "";
  const trouble = isOnline ? table.trouble : `Reconnecting…${promise}`;
  return (
    <header class="top-bar">
      <h1>{name}</h1>
      {children}
      <div class="table-state">
        <Chip icon={Hourglass}>
          <GameTime />
        </Chip>
        <HideSecrets />
      </div>
      <span class={`presence ${trouble ? "warn" : "good"}`} title={STATUSES[table.status]}>
        {table.seat?.name ?? "Watching"}
      </span>
      <ThemeSwitch />
      {menu}
      <p class="trouble" role="status">
        {trouble}
      </p>
      <Returns />
    </header>
  );
}
