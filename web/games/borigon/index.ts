import type { GameViews } from "../../kit/gameViews";
import { lazy } from "../../kit/lazy";
import { LibraryButton } from "../../library/LibraryButton";
import { GuaranteeChoice, ItemsBesideTheRite, PowerChoices, SpellExtras } from "./powers/choices";
import { DetrimentBadges, DetrimentPanel } from "./powers/detriments";
import { EffectChoices, hungConditions, hungEffects } from "./powers/effects";
import { PowerDetails, PowerTypeBadge } from "./powers/powers";
import { ItemPips, PurposeChoices, PurposeStarters } from "./powers/purposes";
import { RitePrompts } from "./powers/rites";
import { SpecialChoices } from "./skills/choices";
import { ConditionDetails, ConditionTraits, Episodes } from "./skills/conditions";
import { BuildWithPoints, CreationPanel } from "./skills/creation";
import { Definition } from "./skills/Definition";
import { HistoryPanel, PointsBadge } from "./skills/history";
import { InventButton } from "./skills/inventing";
import { LibraryActions } from "./skills/library";
import { Offers } from "./skills/offers";
import { AbilityBadges, ResearchToRoll, Studies } from "./skills/studies";
import "./skills/skills.css";
import "./powers/powers.css";

const building = () => import("./building");
const AbilityPurchases = lazy(async () => (await building()).AbilityPurchases);
const FixInvention = lazy(async () => (await building()).FixInvention);
const FixPurchase = lazy(async () => (await building()).FixPurchase);
const FixRedefinition = lazy(async () => (await building()).FixRedefinition);
const FixSpecial = lazy(async () => (await building()).FixSpecial);
const Levels = lazy(async () => (await building()).Levels);
const PowerTraits = lazy(async () => (await building()).PowerTraits);
const Specials = lazy(async () => (await building()).Specials);

const gm = () => import("./gm");
const ApproveSheet = lazy(async () => (await gm()).ApproveSheet);
const ApproveSpecial = lazy(async () => (await gm()).ApproveSpecial);
const AwardPanel = lazy(async () => (await gm()).AwardPanel);
const GradeInvention = lazy(async () => (await gm()).GradeInvention);

const EXAMPLE_SHEET = `Test Pilot
PF: 2, MA: 3, IN: 2, IU: 1, PY: 2, MP: 0
HP: 20
Jet Pilot 3 (d) (PF + MA + IN + IU): Flies jets.
Reaction Time 3`;

export const borigon: GameViews = {
  game: "borigon",
  fields: {
    roll: [
      "specials",
      "research",
      "guarantee",
      "concentration",
      "joined_by",
      "spell",
      "world",
      "step",
      "outside_rite",
      "effects",
      "craft",
      "improve",
      "kilograms",
      "hang",
      "story",
      "hp_wanted",
    ],
    ability: [
      "grade",
      "basis",
      "either",
      "specials",
      "condition",
      "destiny",
      "banked_pips",
      "power_type",
      "style",
      "method",
      "power_condition",
      "helps_magic",
    ],
    sheet: ["studies", "nature", "attributes", "history_points", "detriments"],
    anywhere: ["grade", "grade_bonus"],
  },
  abilityKinds: ["attribute", "power", "condition"],
  startingFunds: "history_points",
  exampleSheet: EXAMPLE_SHEET,
  prefersTypedSheets: true,
  newCharacter: { label: "Build with HP", View: BuildWithPoints },
  libraryEditor: { label: "Add your own", Inputs: Definition },

  badges: [PointsBadge, Episodes, DetrimentBadges],
  prompts: [Offers, RitePrompts],
  play: [ResearchToRoll, DetrimentPanel],
  grow: [CreationPanel, HistoryPanel, Studies, Levels],
  abilityAdders: [InventButton, LibraryButton],
  libraryActions: [LibraryActions],
  abilityStatus: [AbilityBadges, PowerTypeBadge],
  abilityDetails: [ConditionDetails, PowerDetails, Specials, AbilityPurchases],
  abilityTraits: [ConditionTraits, PowerTraits],
  itemDetails: [ItemPips],
  besideItems: hungEffects,

  rollChoices: [EffectChoices, GuaranteeChoice, SpecialChoices, PowerChoices, PurposeChoices],
  rollExtras: [SpellExtras, PurposeStarters],
  rollSources: hungConditions,
  ItemChoices: ItemsBesideTheRite,
  keptWithNewPrimary: ["craft", "hang", "story"],

  gmAwards: [AwardPanel],
  gmTools: [LibraryButton],
  fixers: {
    "ability.invent": FixInvention,
    "ability.redefine": FixRedefinition,
    "special.add": FixSpecial,
    "offer.buy": FixPurchase,
  },
  queueEditors: {
    "ability.invent": GradeInvention,
    "special.add": ApproveSpecial,
    "character.approve": ApproveSheet,
  },
};
