import type { Feature } from "../feature";
import { PowerDetails } from "../powers/powers";
import { SpecialChoices } from "./choosing";
import { ConditionDetails, ConditionTraits, Episodes } from "./conditions";
import { DamageButton, DerivedPanel, Wounds } from "./derived";
import { GradeInvention } from "./grading";
import { AwardPanel, HistoryPanel, PointsBadge } from "./history";
import { InventButton } from "./inventing";
import { Growing, Levels } from "./levels";
import { LibraryButton } from "./library";
import { ApproveSheet, BuildWithPoints, InTheMaking } from "./making";
import { Offers } from "./offers";
import { ApproveSpecial, Specials } from "./specials";
import { Status, Studies } from "./studies";
import "./skills.css";

export const skills: Feature = {
  game: "borigon",
  badges: [PointsBadge, Wounds, Episodes],
  prompts: [Offers],
  play: [DerivedPanel],
  grow: [InTheMaking, HistoryPanel, Studies, Levels],
  abilityAdders: [InventButton, LibraryButton],
  abilityStatus: [Status],
  abilityDetails: [ConditionDetails, PowerDetails, Specials, Growing],
  abilityTraits: [ConditionTraits],
  rollChoices: [SpecialChoices],
  partyActions: [DamageButton],
  gmPanels: [AwardPanel],
  lastingChoices: ["specials"],
  newCharacter: { label: "Build with HP", View: BuildWithPoints },
  queueEditors: {
    "ability.invent": GradeInvention,
    "special.add": ApproveSpecial,
    "character.approve": ApproveSheet,
  },
};
