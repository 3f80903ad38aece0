import { Returns } from "../audience/Returns";
import { useTable } from "../connection/hooks";
import { GameTime } from "../kit/GameTime";
import { Badge } from "../kit/layout";
import { ThemeSwitch } from "./Lobby";
import { Menu } from "./Menu";

export function TopBar() {
  const table = useTable();
  const { name } = table.one("table");
  const isOnline = table.status === "online";
  const trouble = isOnline
    ? table.trouble
    : "Reconnecting… What you do now is sent when it is back.";
  return (
    <header class="top-bar">
      <img src="icon.svg" alt="" />
      <div class="table-name">
        <h1>{name}</h1>
        <small>
          <GameTime /> {table.discreet && <Badge tone="secret">secrets hidden</Badge>}
        </small>
      </div>
      <span
        class={`presence ${trouble ? "warn" : "good"}`}
        title={isOnline ? "Connected" : "Reconnecting"}
      >
        {table.seat?.name ?? "Watching"}
      </span>
      <ThemeSwitch />
      <Menu />
      <p class="trouble" role="status">
        {trouble}
      </p>
      <Returns />
    </header>
  );
}
