import { pushModifier, roll } from "./actions";
import { notify } from "./adapter/interface";
import { translate } from "./adapter/world";
import { open } from "./windows";

// A plus between two names, but not one that is part of a name, as in "C++".
const BETWEEN_NAMES = / \+ |(?<=[^ +])\+(?=[^ +])/;

/** Acts on a line typed into the chat, if it is a `/rw` command. */
export function takeSlashCommand(line: string): boolean {
  const match = line.match(/^\/rw(?: (.*))?$/i);
  if (!match) return false;
  const words = match[1] ?? "";
  if (!words) open("sheets");
  else if (/^help$/i.test(words)) open("help");
  else if (/^(secret)?mod($| [-+−\d])/i.test(words)) modify(words);
  else attempt(words);
  return true;
}

function modify(words: string): void {
  const [, secret, value, label] = words.match(/^(secret)?mod ([-+−]?\d+) (.+)$/i) ?? [];
  if (!value) return void notify(translate("modUsage"), { kind: "warning" });
  void pushModifier({ value: Number(value.replace("−", "-")), label, hidden: Boolean(secret) });
}

function attempt(words: string): void {
  const [names = "", ...aim] = words.split(" # ");
  const [primary, ...helpers] = names.split(BETWEEN_NAMES).map((name) => name.trim());
  void roll({ primary, helpers, attempt: aim.join(" # ") });
}
