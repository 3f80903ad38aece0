import type { Command } from "../connection/wire";

/** The props that let an element be dropped on Foundry's hotbar, to send a command from there. */
export function draggable(name: string, command: Command) {
  return {
    draggable: true,
    onDragStart: (event: DragEvent) =>
      event.dataTransfer?.setData(
        "text/plain",
        JSON.stringify({ type: "rollwire", name, command }),
      ),
  };
}
