import type { ComponentChildren } from "preact";
import type { Command } from "../connection/wire";
import { CommandButton } from "../kit/commands";
import { DialogButton } from "../kit/Dialog";

/** Something that can be done from a button or from the palette. It has one of three ways. */
export interface QuickAction {
  label: string;
  /** With one, a form that is open in the palette is drawn from the action as it is now. */
  id?: string;
  /** Tells it from others in the palette, and is searched too. */
  hint?: string;
  command?: Command;
  form?(close: () => void): ComponentChildren;
  /** The form needs a wide dialog. */
  wide?: boolean;
  run?(): void;
}

interface Props {
  action: QuickAction;
  class?: string;
  /** For a command. */
  onDone?(): void;
}

export function ActionButton({ action, onDone, ...shared }: Props) {
  const { label, hint, command, form, wide, run } = action;
  if (form) {
    return (
      <DialogButton {...shared} label={label} title={label.replace("…", "")} wide={wide}>
        {form}
      </DialogButton>
    );
  }
  return command ? (
    <CommandButton {...shared} title={hint} command={command} onDone={onDone}>
      {label}
    </CommandButton>
  ) : (
    <button type="button" {...shared} title={hint} onClick={run}>
      {label}
    </button>
  );
}
