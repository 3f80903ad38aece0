import type { Feature } from "../feature";
import { Modifiers } from "./modifiers";
import "./table.css";

export const running: Feature = {
  badges: [Modifiers],
};
