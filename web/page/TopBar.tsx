import { useTable } from "../connection/hooks";
import { span } from "../kit/words";
import { ThemeSwitch, useTitle } from "./Lobby";

export function TopBar() {
  const table = useTable();
  const { name } = table.one("table");
  const { now } = table.one("clock");
  const isOnline = table.status === "online";
  const trouble = isOnline
    ? table.trouble
    : "Reconnecting… What you do now is sent when it is back.";
  useTitle(name);
  return (
    <header class="top-bar">
      <img src="icon.svg" alt="" />
      <div class="table-name">
        <h1>{name}</h1>
        <small>{now ? `${span(now)} of game time` : "The clock has not started"}</small>
      </div>
      <span
        class={`presence ${trouble ? "warn" : "good"}`}
        title={isOnline ? "Connected" : "Reconnecting"}
      >
        {table.seat?.name ?? "Watching"}
      </span>
      <ThemeSwitch />
      <p class="trouble" role="status">
        {trouble}
      </p>
    </header>
  );
}
