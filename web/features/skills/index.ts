import type { Feature } from "../feature";

export const skills: Feature = { game: "borigon" };
