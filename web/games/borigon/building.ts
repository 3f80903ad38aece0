/** What is needed only to build or grow a character. It is fetched when first drawn. */

export { PowerTraits } from "./powers/traits";
export { FixInvention, FixPurchase, FixRedefinition, FixSpecial } from "./skills/fixers";
export { AbilityPurchases, Levels } from "./skills/levels";
export { Specials } from "./skills/specials";
