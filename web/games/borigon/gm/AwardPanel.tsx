import { QuickAwards } from "../../../gm/QuickAwards";
import type { AwardProps } from "../../../kit/gameViews";
import { AwardPointsButton } from "../skills/history";

export function AwardPanel({ characters, ...props }: AwardProps) {
  return (
    <QuickAwards
      what="History Points"
      one="History Point"
      amounts={[1, 2, 3, 5, 10]}
      command={(amount) => ({ type: "hp.award", characters, amount })}
      {...props}
    >
      <AwardPointsButton label="Other…" onDone={props.close} />
    </QuickAwards>
  );
}
