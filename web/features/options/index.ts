import type { Feature } from "../feature";
import { BuildButton, ReviewBuild, Traits } from "./Builder";
import { CountersPanel, KarmaBadges, KarmaPanel } from "./karma";
import { Conditions, InEffect, KarmaAwards, ReadPool, Triggers } from "./narrating";
import { Borrowed, GiftChoices, GiftDetails, GiftExtras, GiftStatus, GoingOn } from "./playing";
import { borrowedBy } from "./reading";
import "./options.css";

export const options: Feature = {
  game: "in_media_res",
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
  gmPanels: [InEffect, Triggers, Conditions, KarmaAwards],
  rollSources: (_, character) => borrowedBy(character),
  lastingChoices: ["level", "haste", "partners", "delay", "variable", "together", "pool"],
  queueEditors: { "gift.build": ReviewBuild, "pool.read": ReadPool },
};
