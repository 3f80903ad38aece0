import type { Feature } from "../feature";
import { PlusChoices, PowerChoices } from "./choices";
import { DetrimentBadges, DetrimentPanel } from "./detriments";
import { hungConditions } from "./effects";
import { FollowUp } from "./FollowUp";
import { itemsAtHand } from "./items";
import { PlussesPanel } from "./PlussesPanel";
import { PowerSort } from "./powers";
import { PurposeChoices, PurposeStarters } from "./purposes";
import { RitePrompts } from "./rites";
import { PowerTraits } from "./traits";
import "./powers.css";

/** It names no game, since unexpected results come at every table. Its panels check for themselves. */
export const powers: Feature = {
  badges: [DetrimentBadges],
  prompts: [RitePrompts],
  play: [DetrimentPanel, PlussesPanel],
  abilityStatus: [PowerSort],
  abilityTraits: [PowerTraits],
  rollChoices: [PowerChoices, PlusChoices, PurposeChoices],
  rollExtras: [PurposeStarters],
  rollSources: (table, { id }) =>
    [...itemsAtHand(table, id), ...hungConditions(table, id)].map(({ id, name, plus }) => ({
      id,
      name,
      level: plus,
    })),
  lastingChoices: ["items", "effects", "spell", "world", "outside_rite"],
  anyPrimaryChoices: ["items", "effects", "craft", "hang", "story"],
  queueEditors: { "unexpected.fortune": FollowUp, "unexpected.accident": FollowUp },
};
