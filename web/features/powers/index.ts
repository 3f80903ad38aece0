import type { Feature } from "../feature";

export const powers: Feature = { game: "borigon" };
