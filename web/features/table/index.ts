import type { Feature } from "../feature";

export const running: Feature = {};
