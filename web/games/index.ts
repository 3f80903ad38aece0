import type { GameViews } from "../kit/gameViews";
import { borigon } from "./borigon";
import { inMediaRes } from "./in-media-res";

/** The page and the Foundry module both hand this list to the views, which draw in its order. */
export const GAMES: GameViews[] = [borigon, inMediaRes];
