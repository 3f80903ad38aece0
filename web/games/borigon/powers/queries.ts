import { useAnswer } from "../../../connection/hooks";
import type { Ability, PowerStanding } from "../../../generated/protocol";

/** A power's costs, spells and rite, from the server. Undefined for any other ability. */
export function usePower(ability: Ability | undefined): PowerStanding | undefined {
  const { value } = useAnswer(
    ability?.kind === "power" ? { type: "powers.read", character: ability.character } : undefined,
  );
  return value?.powers.find((power) => power.ability === ability?.id);
}
