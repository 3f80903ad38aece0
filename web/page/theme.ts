import { StoredValue } from "../kit/stored";

const chosen = new StoredValue<"light" | "dark">("localStorage", "theme");

/** Until someone chooses, the page follows the device. */
export function applyTheme(): void {
  document.body.dataset.theme = chosen.get() ?? "";
}

export function switchTheme(): void {
  const deviceTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (chosen.get() ?? deviceTheme) === "dark" ? "light" : "dark";
  chosen.set(next === deviceTheme ? undefined : next);
  applyTheme();
}
