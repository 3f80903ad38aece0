/** The forms in which a declined invention, redefinition, special or purchase is fixed. */

import { useTable } from "../../../connection/hooks";
import type { AddSpecialIn, BuyOfferIn, InventIn, RedefineIn } from "../../../generated/protocol";
import type { FixProps } from "../../../kit/gameViews";
import { ResendForm } from "../../../kit/proposals";
import { Definition } from "./Definition";
import { PurchaseInputs } from "./offers";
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

export function FixPurchase(props: FixProps) {
  const offer = useTable().records.find("offer", props.command.offer as string);
  return (
    <ResendForm<BuyOfferIn> {...props}>
      {(value, change) => offer && <PurchaseInputs {...{ offer, value, change }} />}
    </ResendForm>
  );
}
