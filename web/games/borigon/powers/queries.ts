import { useAnswer } from "../../../connection/hooks";
import type { Ability, PowerStanding } from "../../../generated/protocol";

/** What the rules say of an ability, if it is a power. */
export function usePower(ability: Ability | undefined): PowerStanding | undefined {
  const { value } = useAnswer(
    ability?.kind === "power" ? { type: "powers.read", character: ability.character } : undefined,
  );
  return value?.powers.find((power) => power.ability === ability?.id);
}
