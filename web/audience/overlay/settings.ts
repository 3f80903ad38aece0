/** An overlay's settings, which are the query of its link. */

export const SOURCES = {
  all: "All in one",
  rolls: "Rolls",
  party: "The party",
  order: "Turn order",
};
export const POSITIONS = {
  "top-left": "Top left",
  "top-centre": "Top centre",
  "top-right": "Top right",
  "bottom-left": "Bottom left",
  "bottom-centre": "Bottom centre",
  "bottom-right": "Bottom right",
};
export const THEMES = { dark: "Dark", light: "Light" };
export const RANGES = {
  size: { low: 50, high: 300 },
  stay: { low: 2, high: 120 },
  delay: { low: 0, high: 900 },
};

export interface Settings {
  show: keyof typeof SOURCES;
  at: keyof typeof POSITIONS;
  theme: keyof typeof THEMES;
  /** In percent. */
  size: number;
  /** In seconds, as `delay` is. */
  stay: number;
  delay: number;
}

/** What a link with no query gives. */
const DEFAULTS: Settings = {
  show: "rolls",
  at: "bottom-left",
  theme: "dark",
  size: 100,
  stay: 12,
  delay: 0,
};

/** A stream is no place for an error, so a bad value gives way to the default or the nearest. */
export function settingsIn(query: string): Settings {
  const given = new URLSearchParams(query);
  function choice<Name extends "show" | "at" | "theme">(name: Name, choices: object) {
    const value = given.get(name) ?? "";
    return Object.hasOwn(choices, value) ? (value as Settings[Name]) : DEFAULTS[name];
  }
  function amount(name: keyof typeof RANGES) {
    const value = Number.parseFloat(given.get(name) ?? "");
    const { low, high } = RANGES[name];
    return Number.isNaN(value) ? DEFAULTS[name] : Math.min(Math.max(value, low), high);
  }
  return {
    show: choice("show", SOURCES),
    at: choice("at", POSITIONS),
    theme: choice("theme", THEMES),
    size: amount("size"),
    stay: amount("stay"),
    delay: amount("delay"),
  };
}

/** With its question mark, or empty if all are the defaults. */
export function queryFor(settings: Partial<Settings>): string {
  const pairs = Object.entries(settings)
    .filter(([name, value]) => value !== undefined && value !== DEFAULTS[name as keyof Settings])
    .map(([name, value]) => `${name}=${value}`);
  return pairs.length ? `?${pairs.join("&")}` : "";
}
