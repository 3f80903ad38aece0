import { useTable } from "../../../connection/hooks";
import type { Acquisition, BuyOfferIn, Offer } from "../../../generated/protocol";
import { Badge } from "../../../kit/Badge";
import { CommandButton, CommandDialog } from "../../../kit/commands";
import { Fields } from "../../../kit/fields";
import type { SheetProps } from "../../../kit/gameViews";
import { byNameAndLevel, Select } from "../../../kit/inputs";
import { buyLabel, useGrowth } from "./queries";

export function Offers({ character }: SheetProps) {
  const table = useTable();
  const offers = table.controls(character) ? table.records.all("offer", character.id) : [];
  const terms = useGrowth(offers.length ? character : undefined)?.offers;
  if (!offers.length) return null;
  return (
    <ul class="list pending" aria-label="On offer">
      {offers.map((offer) => (
        <OfferRow key={offer.id} offer={offer} terms={terms?.[offer.id]} />
      ))}
    </ul>
  );
}

function OfferRow({ offer, terms }: { offer: Offer; terms?: Acquisition }) {
  const { ability, takes_time, award } = offer;
  if (!terms) return null;
  const label = buyLabel(terms.price);
  // Options can reprice the abilities that share them, which only a preview takes in.
  const needsAForm = takes_time || ability.either || !!ability.options?.length;
  const name = `${ability.name}: ${label}`;
  return (
    <li class="row">
      <p class="grow hp-entry">
        <strong>
          {ability.name} {terms.level}
        </strong>{" "}
        is on offer, as {terms.description}.{takes_time && " It takes time to learn."}
        {award > 0 && ` It brings ${award} HP.`}{" "}
        {terms.warning && (
          <>
            <Badge tone="warn">a second of that name</Badge>{" "}
          </>
        )}
        <small>{ability.definition}</small>
      </p>
      {needsAForm ? (
        <CommandDialog
          {...{ label, name }}
          class="primary"
          title={`Buy ${ability.name}`}
          type="offer.buy"
          fixed={{ offer: offer.id }}
          only={[]}
          submit="Buy"
          preview
        >
          {(value, change) => <PurchaseInputs {...{ offer, value, change }} />}
        </CommandDialog>
      ) : (
        <CommandButton
          class="primary"
          name={name}
          confirm={terms.warning}
          command={{ type: "offer.buy", offer: offer.id, max_price: terms.price - award }}
        >
          {label}
        </CommandButton>
      )}
      <CommandButton
        class="small quiet"
        name={`Turn down ${ability.name}`}
        command={{ type: "offer.drop", offer: offer.id }}
      >
        Turn down
      </CommandButton>
    </li>
  );
}

type Purchase = Partial<Omit<BuyOfferIn, "type">>;

interface PurchaseProps {
  offer: Offer;
  value: Purchase;
  change(parts: Purchase): void;
}

/** Only the choices that this offer leaves open. */
export function PurchaseInputs({ offer, value, change }: PurchaseProps) {
  const { ability, takes_time } = offer;
  const { starts_from, helpers: chosen = [] } = value;
  const helpers = byNameAndLevel(useTable().records.all("ability", offer.character));
  return (
    <>
      <div class="fields">
        {ability.either && (
          <Select
            label="Starts from"
            blank="The higher"
            choices={ability.basis.map((value) => ({ value, label: value }))}
            value={starts_from}
            onChange={(starts_from) => change({ starts_from })}
          />
        )}
        {takes_time &&
          ["First helper", "Second helper"].map((label, index) => (
            <Select
              key={label}
              {...{ label }}
              blank="None"
              choices={helpers}
              value={chosen[index]}
              onChange={(id) =>
                change({ helpers: chosen.toSpliced(index, 1, ...(id ? [id] : [])) })
              }
            />
          ))}
      </div>
      {takes_time && (
        <Fields form="type:offer.buy" only={["pace"]} value={value} onChange={change} />
      )}
    </>
  );
}
