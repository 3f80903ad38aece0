import { useState } from "preact/hooks";
import { useTable } from "../../connection/hooks";
import type { Ability, Prices } from "../../generated/protocol";
import { Act } from "../../kit/commands";
import { Correctable } from "../../kit/correctable";
import { TextInput } from "../../kit/inputs";
import { Badge, Panel } from "../../kit/layout";
import { labelOf } from "../../kit/words";
import type { AbilityProps, SheetProps } from "../feature";
import { Redefine } from "./inventing";
import { naming, recordOf, useGrowth, usesPoints } from "./reading";
import { SpecialButton } from "./specials";

const SEARCHABLE_FROM = 20;
const MOST_SHOWN = 60;

export function Levels({ character, canAct }: SheetProps) {
  const table = useTable();
  const growth = useGrowth(character);
  const [search, setSearch] = useState<string>();
  const owned = table.records.all("ability", character.id).filter(usesPoints);
  const nameOf = ({ kind, name }: Ability) =>
    kind === "attribute" ? labelOf(table.catalogue, "record:ability", "basis", name) : name;
  const found = owned.filter((each) =>
    nameOf(each)
      .toLowerCase()
      .includes(search?.toLowerCase() ?? ""),
  );
  if (!owned.length) return null;
  return (
    <Panel title="Levels">
      <small>
        Levels are bought in pips, and higher ones take more. Pips can be banked toward the next.
      </small>
      {owned.length >= SEARCHABLE_FROM && (
        <TextInput label="Find an ability" value={search} onChange={setSearch} />
      )}
      <ul class="list">
        {found.slice(0, MOST_SHOWN).map((ability) => (
          <li key={ability.id} class="row hp-level">
            <span class="grow">
              {nameOf(ability)} <b>{ability.level}</b>
            </span>
            <div class="row end">
              <Purchases
                {...{ character, canAct, ability }}
                prices={growth?.abilities[ability.id]}
              />
            </div>
          </li>
        ))}
      </ul>
      {found.length > MOST_SHOWN && <small>Type a name to find the others.</small>}
    </Panel>
  );
}

/** The same purchases and more, inside an opened ability. */
export function Growing(props: AbilityProps) {
  const prices = useGrowth(props.character)?.abilities[props.ability.id];
  return prices && props.canAct ? (
    <div class="row">
      <Purchases {...props} prices={prices} />
      <Redefine {...props} />
    </div>
  ) : null;
}

function Purchases({ character, canAct, ability, prices }: AbilityProps & { prices?: Prices }) {
  const table = useTable();
  const { name, level, banked_pips: banked = 0 } = ability;
  if (!prices) return null;
  const isLearning = !!recordOf(table, "learning", ability);
  const canBuy = canAct && !isLearning;
  const isAttribute = ability.kind === "attribute";
  const isBurden = ability.condition?.disadvantage;
  const price = prices.next_level ? ` for ${prices.next_level} HP` : "";
  const raise = `${isBurden ? "Worsen" : "Raise"} to ${level + 1}${price}`;
  const bank = `Bank a pip for ${prices.pip} HP`;
  const isShort = prices.next_level > table.one("history_points", character.id).balance;
  return (
    <>
      {isLearning && <Badge tone="warn">learning</Badge>}
      {banked > 0 && (
        <small>
          <Correctable record={ability} field="banked_pips" name={`${name}'s banked pips`} /> of{" "}
          {prices.pips_in_next_level} pips banked
        </small>
      )}
      {canAct && !character.approved && (!isAttribute || level > 0) && (
        <Act
          class="small quiet"
          name={`Take back ${name} ${level}`}
          command={{ type: "ability.take_back", ...naming(ability) }}
        >
          Take back
        </Act>
      )}
      {canBuy && !isBurden && prices.pips_in_next_level - banked > 1 && (
        <Act
          class="small"
          name={`${name}: ${bank}`}
          command={{ type: "ability.buy_pips", ...naming(ability) }}
        >
          {bank}
        </Act>
      )}
      {canAct && !isAttribute && !isBurden && <SpecialButton ability={ability} />}
      {canBuy && (
        <Act
          class={isShort ? "small quiet hp-raise" : "small hp-raise"}
          name={`${name}: ${raise}`}
          command={{ type: "ability.raise", ...naming(ability) }}
        >
          {raise}
        </Act>
      )}
    </>
  );
}
