import type { Command } from "../connection/wire";

/**
 * The props that let an element be dragged to Foundry's hotbar, where it becomes a macro for the
 * command.
 */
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
