/** The page draws a table from an outline of the catalogue, and fetches the whole afterwards. */

import type { Catalogue, FormChoice } from "../generated/protocol";
import { call } from "./http";

/** Its `forms` has only the roll's. */
interface CatalogueOutline
  extends Pick<
    Catalogue,
    "forms" | "settings" | "never_undone" | "purchases" | "session_gap" | "power_types"
  > {
  /** By form, and then by field. */
  choices?: Record<string, Record<string, FormChoice[]>>;
  defaults?: Record<string, object>;
}

/** The outline or the whole. A view that needs the whole goes inside `WithForms`. */
export type KnownCatalogue = CatalogueOutline & Partial<Catalogue>;

export function fetchOutline(server: string, hash: string) {
  return call<KnownCatalogue>(server, `api/catalogue/outline?hash=${hash}`);
}

export function fetchCatalogue(server: string, hash?: string) {
  return call<KnownCatalogue>(server, `api/catalogue${hash ? `?hash=${hash}` : ""}`);
}

export function recordDefaults({ forms, defaults }: KnownCatalogue, tag: string): object {
  const form = `record:${tag}`;
  const fields = forms[form]?.fields ?? [];
  return defaults?.[form] ?? Object.fromEntries(fields.map((field) => [field.name, field.default]));
}
