import type { Feature } from "../feature";
import { PlainCard, RevealButton } from "./dice";
import { FightStrip } from "./fight";
import { JudgeRoll } from "./judging";
import { Modifiers } from "./modifiers";
import { Declaration, Requests, SummaryCard } from "./requests";
import "./table.css";

export const running: Feature = {
  badges: [Modifiers],
  prompts: [Requests, FightStrip],
  rollChoices: [Declaration],
  cardParts: [PlainCard, SummaryCard],
  cardActions: [RevealButton],
  anyPrimaryChoices: ["request"],
  queueEditors: { roll: JudgeRoll },
};
