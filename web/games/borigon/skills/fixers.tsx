/** The forms in which a declined invention, redefinition or special is fixed. */

import type { AddSpecialIn, InventIn, RedefineIn } from "../../../generated/protocol";
import type { FixProps } from "../../../kit/gameViews";
import { ResendForm } from "../../../kit/proposals";
import { Definition } from "./Definition";
import { SpecialFields } from "./specials";

export function FixInvention(props: FixProps) {
  return (
    <ResendForm<InventIn> {...props}>
      {({ ability, character }, change) => (
        <Definition
          value={ability}
          character={character}
          onChange={(ability) => change({ ability })}
        />
      )}
    </ResendForm>
  );
}

export function FixRedefinition(props: FixProps) {
  return (
    <ResendForm<RedefineIn> {...props}>
      {({ to, character }, change) => (
        <Definition value={to} character={character} onChange={(to) => change({ to })} />
      )}
    </ResendForm>
  );
}

export function FixSpecial(props: FixProps) {
  return (
    <ResendForm<AddSpecialIn> {...props}>
      {(value, change) => <SpecialFields {...{ value, change }} />}
    </ResendForm>
  );
}
