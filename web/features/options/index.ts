import type { Feature } from "../feature";

export const options: Feature = { game: "in_media_res" };
