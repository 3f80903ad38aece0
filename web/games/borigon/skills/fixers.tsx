/** The forms in which a declined invention, redefinition or special is fixed. */

import type { AddSpecialIn, InventIn, RedefineIn } from "../../../generated/protocol";
import type { GameViews } from "../../../kit/gameViews";
import { ResendForm } from "../../../kit/proposals";
import { Definition } from "./Definition";
import { SpecialFields } from "./specials";

export const FIXERS: GameViews["fixers"] = {
  "ability.invent": (props) => (
    <ResendForm<InventIn> {...props}>
      {({ ability, character }, change) => (
        <Definition
          value={ability}
          character={character}
          onChange={(ability) => change({ ability })}
        />
      )}
    </ResendForm>
  ),
  "ability.redefine": (props) => (
    <ResendForm<RedefineIn> {...props}>
      {({ to, character }, change) => (
        <Definition value={to} character={character} onChange={(to) => change({ to })} />
      )}
    </ResendForm>
  ),
  "special.add": (props) => (
    <ResendForm<AddSpecialIn> {...props}>
      {(value, change) => <SpecialFields {...{ value, change }} />}
    </ResendForm>
  ),
};
