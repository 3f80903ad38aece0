/** Which of a roll's choices survive into the next. */

import type { Draft, Table } from "../connection/table";
import { featuresAt } from "../features/Slot";

type Field = keyof Draft;

const ALWAYS_KEPT: Field[] = ["primary", "helpers", "band", "visibility", "difficulty"];

function keeping(draft: Draft, fields: Field[]): Draft {
  return Object.fromEntries([...ALWAYS_KEPT, ...fields].map((field) => [field, draft[field]]));
}

/** What is left after rolling, so that the same roll again is one click. */
export function afterRolling(table: Table, draft: Draft): Draft {
  const lasting = featuresAt(table).flatMap((feature) => feature.lastingChoices ?? []);
  return keeping(draft, ["applicability", "grade_bonus", ...lasting]);
}

/** A fresh start with another primary, apart from what the roll is for. */
export function withPrimary(table: Table, draft: Draft, primary: string | undefined): Draft {
  if (primary === draft.primary) return draft;
  const purposes = featuresAt(table).flatMap((feature) => feature.anyPrimaryChoices ?? []);
  const kept = keeping(draft, ["attempt", ...purposes]);
  return {
    ...kept,
    primary,
    // A difficulty was called for the last task, and must not slip into another.
    ...(draft.primary && { band: undefined, difficulty: undefined }),
    helpers: draft.primary ? [] : draft.helpers?.filter((id) => id !== primary),
  };
}
