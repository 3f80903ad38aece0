import type { Feature } from "../feature";
import { Returns } from "./Returns";

export const audience: Feature = { gmPanels: [Returns] };
