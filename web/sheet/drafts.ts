/** Which of a roll's choices survive into the next. */

import type { Draft } from "../connection/table";
import type { GameViews } from "../kit/gameViews";

type Field = keyof Draft;

const ALWAYS_KEPT: Field[] = ["primary", "helpers", "band", "visibility", "difficulty", "items"];

function keeping(draft: Draft, fields: Field[]): Draft {
  return Object.fromEntries([...ALWAYS_KEPT, ...fields].map((field) => [field, draft[field]]));
}

/** What is left after rolling, so that the same roll again is one click. */
export function afterRolling(games: GameViews[], draft: Draft): Draft {
  const lasting = games.flatMap((game) => game.keptAfterRolling ?? []);
  return keeping(draft, ["applicability", "grade_bonus", ...lasting]);
}

/**
 * The draft after choosing another primary. It keeps what the roll is for, and drops the other
 * choices.
 */
export function withPrimary(games: GameViews[], draft: Draft, primary: string | undefined): Draft {
  if (primary === draft.primary) return draft;
  const purposes = games.flatMap((game) => game.keptWithNewPrimary ?? []);
  const kept = keeping(draft, ["attempt", "request", ...purposes]);
  return {
    ...kept,
    primary,
    // The difficulty was set for the old primary's task, so it does not carry over.
    ...(draft.primary && { band: undefined, difficulty: undefined }),
    helpers: draft.primary ? [] : draft.helpers?.filter((id) => id !== primary),
  };
}
