/** A draft holds what the player has chosen for one roll, and is thrown away with that roll. */

import type { Draft, Table } from "../connection/table";
import type { RollIn, RollRequest, Target } from "../generated/protocol";
import type { GameViews, RollSource } from "../kit/gameViews";
import { rememberedTargets } from "./memory";

export const MOST_HELPERS = 2;

export function isBlank(draft: Draft): boolean {
  return Object.values(draft).every((value) => value === undefined);
}

/** The draft with this primary. In place of another, it keeps only what the roll is for. */
export function withPrimary(games: GameViews[], draft: Draft, primary: string | undefined): Draft {
  if (primary === draft.primary) return draft;
  if (!draft.primary) {
    return { ...draft, primary, helpers: draft.helpers?.filter((id) => id !== primary) };
  }
  const purposes = games.flatMap((game) => game.keptWithNewPrimary ?? []);
  const kept: (keyof Draft)[] = ["attempt", "request", "visibility", ...purposes];
  return { ...Object.fromEntries(kept.map((field) => [field, draft[field]])), primary };
}

/** The first tap picks the primary, and later ones its helpers. A second tap takes each back. */
export function afterTapping(draft: Draft, ability: string): Draft {
  const { primary, helpers = [], request } = draft;
  if (!primary) return withPrimary([], draft, ability);
  if (primary === ability) return { request };
  const others = helpers.filter((id) => id !== ability);
  return { ...draft, helpers: helpers.includes(ability) ? others : [...others, ability] };
}

export function openRequests(table: Table, character: string): RollRequest[] {
  return table.records.all("roll_request", character).filter((r) => !r.answered && !r.waits);
}

/** A draft as it would be rolled now. What is drawn and what is sent both come from this. */
export interface Plan {
  choices: Draft;
  /** Undefined until there is a primary. */
  roll?: RollIn;
  request?: RollRequest;
  targets: Target[];
  /** The choices that would be ignored. They are neither offered nor sent. */
  moot: (keyof Draft)[];
}

/** Foundry's targets stay on from roll to roll, so they are not meant for what cannot reach them. */
export function pointedAtWith(
  table: Table,
  primary: string | undefined,
  targeted = table.pointedAt(),
): string[] {
  const ability = primary ? table.records.find("ability", primary) : undefined;
  const isWidened = ability?.options.some((each) => each.option === "area" && each.levels > 0);
  return ability?.area?.toLowerCase() === "self" && !isWidened ? [] : targeted;
}

interface Surroundings {
  targeted?: string[];
  /** From `useRollSources`. What a secret character has lent is not among the records. */
  sources?: RollSource[];
}

/** `known` is whom the character can target. */
export function planOf(
  table: Table,
  character: string,
  draft: Draft,
  known: Target[],
  { targeted = table.pointedAt(), sources = [] }: Surroundings = {},
): Plan {
  const request = requestFor(table, character, draft, sources);
  const pointedAt = pointedAtWith(table, draft.primary, targeted);
  const usual: Draft = pointedAt.length
    ? { targets: pointedAt }
    : rememberedTargets(table, character, draft.primary, makesSomething(draft) ? [] : known);
  const chosen = draft.targets ? draft : usual;
  const targets = takesTargets(draft, request)
    ? known.filter((each) => chosen.targets?.includes(each.character))
    : [];
  const moot = mootChoices(table, draft, request, targets);
  const isPrivateRequest = request && moot.includes("visibility");
  const choices: Draft = {
    ...draft,
    targets: targets.map((each) => each.character),
    harmless: draft.harmless ?? chosen.harmless ?? !targets.some((each) => each.is_foe),
    ...Object.fromEntries(moot.map((field) => [field, undefined])),
    request: request?.id,
    // Otherwise the server would answer a request that is not on screen yet.
    unasked: !request,
    visibility: isPrivateRequest
      ? request.visibility
      : (draft.visibility ?? table.defaultVisibility()),
  };
  const { primary } = draft;
  const roll = primary ? ({ ...choices, type: "roll", character, primary } as const) : undefined;
  return { choices, roll, request, targets, moot };
}

/** Those that wait for the other side come last. A roll that names one is refused until then. */
export function unansweredRequests(table: Table, character: string): RollRequest[] {
  const unanswered = table.records.all("roll_request", character).filter((r) => !r.answered);
  return unanswered.toSorted((a, b) => Number(!!a.waits) - Number(!!b.waits));
}

function requestFor(
  table: Table,
  character: string,
  draft: Draft,
  sources: RollSource[],
): RollRequest | undefined {
  const open = unansweredRequests(table, character);
  const named = open.find(({ id }) => id === draft.request);
  // Research is no use of the ability, so it is not what the GM asked for.
  if (named || draft.unasked || draft.targets?.length || draft.research) return named;
  // An ability that was bought or borrowed after the GM asked is known only by its name.
  const lent = sources.find(({ id }) => id === draft.primary && id.startsWith("ability-"));
  const name = (table.records.find("ability", draft.primary) ?? lent)?.name.toLowerCase();
  return open.find(({ primary, suggested }) =>
    primary ? primary === draft.primary : name && name === suggested?.toLowerCase(),
  );
}

/** Such a roll is not another blow at the ability's last target, unless the player picks one. */
function makesSomething({ craft, improve, hang }: Draft): boolean {
  return Boolean(craft || improve || hang);
}

function takesTargets(draft: Draft, request?: RollRequest): boolean {
  return !request && !draft.research;
}

function mootChoices(table: Table, draft: Draft, request?: RollRequest, targets: Target[] = []) {
  // A player is not told whether a request has a hidden difficulty, so theirs is never offered.
  const hasItsTask = request && (!table.isGm || request.task || request.hidden_task);
  const isMoot = {
    band: hasItsTask || draft.difficulty !== undefined,
    visibility: request && request.visibility !== "public",
    targets: !takesTargets(draft, request),
    aim: draft.research,
    harmless: !targets.length,
    unusual_helper: !draft.helpers?.length,
  };
  return Object.entries(isMoot).flatMap(([field, moot]) => (moot ? (field as keyof Draft) : []));
}
