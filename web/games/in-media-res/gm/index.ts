/** What only a GM needs, in one file that is fetched when it is first drawn. */

export { Conditions, InEffect, KarmaAwards, Triggers } from "./panels";
export { ReadPool } from "./ReadPool";
export { ReviewBuild } from "./ReviewBuild";
