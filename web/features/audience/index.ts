import type { Feature } from "../feature";

export const audience: Feature = {};
