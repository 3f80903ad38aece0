import type { Feature } from "../feature";
import { SpecialChoices } from "./choosing";
import { ConditionDetails, ConditionTraits, Episodes } from "./conditions";
import { Damage, DerivedPanel, Wounds } from "./derived";
import { GradeInvention } from "./grading";
import { AwardPanel, BuildWithPoints, HistoryPanel, PointsBadge } from "./history";
import { InventButton } from "./inventing";
import { Growing, Levels } from "./levels";
import { LibraryButton } from "./library";
import { Offers } from "./offers";
import { ApproveSpecial, Specials } from "./specials";
import { Status, Studies } from "./studies";
import "./skills.css";

export const skills: Feature = {
  game: "borigon",
  badges: [PointsBadge, Wounds, Episodes],
  prompts: [Offers],
  play: [DerivedPanel],
  grow: [HistoryPanel, Studies, Levels],
  abilityAdders: [InventButton, LibraryButton],
  abilityStatus: [Status],
  abilityDetails: [ConditionDetails, Specials, Growing],
  abilityTraits: [ConditionTraits],
  rollChoices: [SpecialChoices],
  partyActions: [Damage],
  gmPanels: [AwardPanel],
  lastingChoices: ["specials"],
  newCharacter: { label: "Build with HP", View: BuildWithPoints },
  queueEditors: { "ability.invent": GradeInvention, "special.add": ApproveSpecial },
};
