import { useState } from "preact/hooks";
import { useTable } from "../../../connection/hooks";
import type { Ability, Prices } from "../../../generated/protocol";
import { Badge } from "../../../kit/Badge";
import { CommandButton } from "../../../kit/commands";
import { Correctable } from "../../../kit/correctable";
import type { AbilityProps, SheetProps } from "../../../kit/gameViews";
import { TextInput } from "../../../kit/inputs";
import { Panel } from "../../../kit/layout";
import { counted, labelOf } from "../../../kit/words";
import { Redefine } from "./inventing";
import { abilityRef, recordOf, useGrowth, usesPoints } from "./queries";
import { SpecialButton } from "./specials";

const SEARCHABLE_FROM = 20;
const MOST_SHOWN = 60;

interface PricedProps extends AbilityProps {
  prices: Prices;
}

export function Levels({ character, canAct }: SheetProps) {
  const table = useTable();
  const growth = useGrowth(character);
  const [search, setSearch] = useState<string>();
  const owned = table.records.all("ability", character.id).filter(usesPoints);
  const nameOf = ({ kind, name }: Ability) =>
    kind === "attribute" ? labelOf(table.catalogue, "record:ability", "basis", name) : name;
  const wanted = search?.toLowerCase() ?? "";
  const found = owned.filter((each) => nameOf(each).toLowerCase().includes(wanted));
  if (!owned.length) return null;
  return (
    <Panel title="Levels">
      {owned.length >= SEARCHABLE_FROM && (
        <TextInput label="Find an ability" value={search} onChange={setSearch} />
      )}
      <ul class="list abilities">
        {found.slice(0, MOST_SHOWN).map((ability) => {
          const prices = growth?.abilities[ability.id];
          const props = { character, canAct, ability, title: nameOf(ability) };
          return prices && <Level key={ability.id} {...props} prices={prices} />;
        })}
      </ul>
      {found.length > MOST_SHOWN && <small>Type a name to find the others.</small>}
    </Panel>
  );
}

/** One ability's row. The Raise button never moves, so that it can be pressed repeatedly. */
function Level(props: PricedProps & { title: string }) {
  const table = useTable();
  const [isOpen, setOpen] = useState(false);
  const { character, canAct, ability } = props;
  const { name, level } = ability;
  const isOffered = !!recordOf(table, "training", ability)?.open_levels.length;
  const isBought = ability.kind !== "attribute" || level > 0 || !!ability.banked_pips;
  const canTakeBack = canAct && !character.approved && isBought;
  return (
    <li>
      <div class="ability hp-level">
        <b class="level">{level}</b>
        <div class="row grow">
          <button
            type="button"
            class="name"
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            {props.title}
          </button>
          {canAct && isOffered && !isOpen && <SpecialButton ability={ability} />}
          {canTakeBack && (
            <CommandButton
              class="small quiet"
              name={`Take back ${name} ${level}`}
              command={{ type: "ability.take_back", ...abilityRef(ability) }}
            >
              Take back
            </CommandButton>
          )}
        </div>
        <RaiseWithPoints {...props} />
      </div>
      {isOpen && (
        <div class="stack details">
          <Pips {...props} />
          {canAct && (
            <div class="row">
              <OtherPurchases {...props} />
            </div>
          )}
        </div>
      )}
    </li>
  );
}

/** The same purchases and more, inside an opened ability of the Play tab. */
export function AbilityPurchases(props: AbilityProps) {
  const table = useTable();
  const prices = useGrowth(props.character)?.abilities[props.ability.id];
  if (!prices || !table.controls(props.character)) return null;
  // Until the sheet is approved, levels are bought on Grow.
  if (!props.canAct) {
    return (
      <div class="row">
        <Redefine {...props} />
      </div>
    );
  }
  return (
    <>
      {!!props.ability.banked_pips && <Pips {...props} prices={prices} />}
      <div class="row">
        <RaiseWithPoints {...props} prices={prices} />
        <OtherPurchases {...props} prices={prices} />
        <Redefine {...props} />
      </div>
    </>
  );
}

function Pips({ ability, prices }: PricedProps) {
  const { name, level, banked_pips = 0 } = ability;
  return (
    <p class="muted">
      Level {level + 1} takes {counted(prices.pips_in_next_level, "pip")}, with{" "}
      <Correctable record={ability} field="banked_pips" name={`${name}'s banked pips`}>
        {banked_pips} banked
      </Correctable>
    </p>
  );
}

/** A purchase that is out of reach is muted but still works, so that pressing it says how much is missing. */
function usePurchaseClass(character: string, price: number): string {
  return price > useTable().one("history_points", character).balance ? "small quiet" : "small";
}

function RaiseWithPoints({ character, canAct, ability, prices: { next_level } }: PricedProps) {
  const table = useTable();
  const look = usePurchaseClass(character.id, next_level);
  if (recordOf(table, "learning", ability)) return <Badge tone="warn">learning</Badge>;
  if (!canAct) return null;
  const verb = ability.condition?.disadvantage ? "Worsen" : "Raise";
  const label = next_level ? `${verb} for ${next_level} HP` : verb;
  return (
    <CommandButton
      class={`${look} hp-raise`}
      name={`${ability.name} ${ability.level}: ${label}`}
      command={{ type: "ability.raise", ...abilityRef(ability), max_price: next_level }}
    >
      {label}
    </CommandButton>
  );
}

function OtherPurchases({ character, ability, prices }: PricedProps) {
  const isLearning = !!recordOf(useTable(), "learning", ability);
  const look = usePurchaseClass(character.id, prices.pip);
  if (ability.condition?.disadvantage) return null;
  const pipsToGo = prices.pips_in_next_level - (ability.banked_pips ?? 0);
  const bank = `Bank a pip for ${prices.pip} HP`;
  return (
    <>
      {!isLearning && pipsToGo > 1 && (
        <CommandButton
          class={look}
          name={`${ability.name}: ${bank}`}
          command={{ type: "ability.buy_pips", ...abilityRef(ability), max_price: prices.pip }}
        >
          {bank}
        </CommandButton>
      )}
      {ability.kind !== "attribute" && <SpecialButton ability={ability} />}
    </>
  );
}
