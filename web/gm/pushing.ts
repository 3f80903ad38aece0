import type { Commands } from "../generated/protocol";
import type { Targets } from "./targets";

export type PushTerms = Omit<Commands["preset.save"], "type" | "hotkey">;

export const VALUES = [-5, -4, -3, -2, -1, 1, 2, 3, 4, 5];
export const USUAL_LABEL = "Circumstances";

export function pushCommand(terms: PushTerms, to: Targets | "scene"): Commands["modifier.push"] {
  const push = { ...terms, type: "modifier.push" } as const;
  if (to !== "scene") return { ...push, characters: to.ids };
  const needsABearer = typeof terms.lasts !== "number";
  return { ...push, covers: "scene", lasts: needsABearer ? "until_removed" : terms.lasts };
}
