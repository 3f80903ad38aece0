import { useAnswer } from "../../connection/hooks";
import type { RollProps } from "../../kit/gameViews";
import { signed } from "../../kit/words";
import { OptionList } from "./OptionList";

type Props = Pick<RollProps, "character" | "draft" | "change" | "refusal">;

/** The variable options of one roll, each with its value, and what they come to so far. */
export function OptionsForAUse({ character, draft, change, refusal }: Props) {
  const { primary: ability = "", helpers, variable = [] } = draft;
  const question = { character: character.id, ability, helpers, variable };
  const answer = useAnswer(variable.length ? { type: "gift.in_full", ...question } : undefined);
  const prices = answer.value?.variable;
  const values = prices?.map(({ value }) => value) ?? [];
  function sum(some: number[]) {
    const total = some.reduce((before, value) => before + value, 0);
    return total ? signed(total) : "0";
  }
  return (
    <OptionList
      target="use"
      path="variable"
      {...{ refusal, prices }}
      options={variable}
      onChange={(variable) => change({ variable })}
    >
      {prices && (
        <p role="status">
          <b>Options so far: {sum(values)}</b>{" "}
          <small>
            enhancements {sum(values.filter((value) => value > 0))}, limitations{" "}
            {sum(values.filter((value) => value < 0))}
          </small>
        </p>
      )}
    </OptionList>
  );
}
