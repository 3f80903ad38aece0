import type { GameViews } from "../../kit/gameViews";
import { BuildButton } from "./builderButtons";
import { Conditions, InEffect, KarmaAwards, Triggers } from "./gm/panels";
import { ReadPool } from "./gm/ReadPool";
import { ReviewBuild } from "./gm/ReviewBuild";
import { CountersPanel, KarmaBadges, KarmaPanel } from "./karma";
import { Borrowed, GiftChoices, GiftDetails, GiftExtras, GiftStatus, GoingOn } from "./playing";
import { borrowedBy } from "./queries";
import { Traits } from "./traits";
import "./options.css";

const EXAMPLE_SHEET = `Calla
Karma: 100
Riding 3`;

export const inMediaRes: GameViews = {
  game: "in_media_res",
  fields: {
    roll: [
      "level",
      "karma",
      "haste",
      "difficulty_points",
      "initiative",
      "partners",
      "delay",
      "variable",
      "together",
      "confirmed",
      "triggered",
      "thrown",
      "pool",
    ],
    ability: [
      "time",
      "time_count",
      "duration",
      "duration_count",
      "range",
      "area",
      "options",
      "cooperates",
    ],
    sheet: ["karma", "flaws", "karma_awarded", "karma_spent", "money", "fatigue", "injury"],
  },
  abilityKinds: ["gift"],
  startingFunds: "karma",
  exampleSheet: EXAMPLE_SHEET,

  badges: [KarmaBadges],
  prompts: [GoingOn],
  play: [Borrowed, CountersPanel],
  grow: [KarmaPanel],
  abilityAdders: [BuildButton],
  abilityFooter: [GiftStatus],
  abilityDetails: [GiftDetails],
  abilityTraits: [Traits],

  rollChoices: [GiftChoices],
  rollExtras: [GiftExtras],
  rollSources: (_, character) => borrowedBy(character),
  keptAfterRolling: ["level", "haste", "partners", "delay", "variable", "together", "pool"],

  gmPanels: [InEffect, Triggers, Conditions, KarmaAwards],
  queueEditors: { "gift.build": ReviewBuild, "pool.read": ReadPool },
};
