import type { GameViews } from "../../kit/gameViews";
import { lazy } from "../../kit/lazy";
import { LibraryButton } from "../../library/LibraryButton";
import { BuildButton } from "./builderButtons";
import {
  Borrowed,
  DefenceStatus,
  GiftChoices,
  GiftDetails,
  GiftExtras,
  GiftStatus,
  OngoingPanel,
} from "./gifts";
import { CountersPanel, KarmaBadges, KarmaPanel } from "./karma";
import { borrowedBy } from "./queries";
import "./options.css";

const OptionTraits = lazy(async () => (await import("./traits")).OptionTraits);
const ProposedBuild = lazy(async () => (await import("./Builder")).ProposedBuild);
const LibraryInputs = lazy(async () => (await import("./LibraryInputs")).LibraryInputs);
const gm = () => import("./gm");
const Conditions = lazy(async () => (await gm()).Conditions);
const InEffect = lazy(async () => (await gm()).InEffect);
const KarmaAwards = lazy(async () => (await gm()).KarmaAwards);
const Triggers = lazy(async () => (await gm()).Triggers);
const ReadPool = lazy(async () => (await gm()).ReadPool);
const ReviewBuild = lazy(async () => (await gm()).ReviewBuild);

const EXAMPLE_SHEET = `Calla
Karma: 100
Riding 3`;

export const inMediaRes: GameViews = {
  game: "in_media_res",
  fields: {
    anywhere: [],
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
      "nature",
    ],
    sheet: ["karma", "flaws", "karma_awarded", "karma_spent", "fatigue", "injury"],
  },
  abilityKinds: ["gift"],
  startingFunds: "karma",
  exampleSheet: EXAMPLE_SHEET,
  libraryEditor: { label: "Add a gift or skill", Inputs: LibraryInputs },

  badges: [KarmaBadges],
  prompts: [OngoingPanel],
  play: [Borrowed, CountersPanel],
  grow: [KarmaPanel],
  abilityAdders: [BuildButton, LibraryButton],
  abilityFooter: [GiftStatus],
  abilityDetails: [GiftDetails],
  defenceStatus: [DefenceStatus],
  abilityTraits: [OptionTraits],

  rollChoices: [GiftChoices],
  rollExtras: [GiftExtras],
  chosenTerms: (table, { karma }) =>
    karma
      ? [{ label: `${karma} karma`, value: karma * table.one("option_rules").karma_bonus }]
      : [],
  rollSources: (_, character) => borrowedBy(character),

  gmPanels: [InEffect, Triggers, Conditions],
  gmAwards: [KarmaAwards],
  fixers: { "gift.build": ProposedBuild },
  queueEditors: { "gift.build": ReviewBuild, "pool.read": ReadPool },
};
