/** What only a GM needs, in one file that is fetched when it is first drawn. */

export { ApproveSheet } from "./ApproveSheet";
export { ApproveSpecial } from "./ApproveSpecial";
export { AwardPanel } from "./AwardPanel";
export { GradeInvention } from "./GradeInvention";
