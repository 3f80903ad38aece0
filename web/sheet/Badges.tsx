import type { SheetProps } from "../kit/gameViews";
import { Slot } from "../kit/Slot";
import { Wounds } from "./harm";
import { Modifiers } from "./modifiers";
import { MoneyChip } from "./money";

/** The small facts beside a character's name, in the GM's party list. */
export function Badges(props: SheetProps) {
  return (
    <>
      <Modifiers {...props} />
      <Wounds character={props.character} />
      <MoneyChip character={props.character} />
      <Slot name="badges" with={props} />
    </>
  );
}
