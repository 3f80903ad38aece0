import { useTable } from "../../connection/hooks";
import type { Command } from "../../connection/wire";
import type { Button, Ongoing, Readiness } from "../../generated/protocol";
import { Badge } from "../../kit/Badge";
import { CommandButton, CommandDialog } from "../../kit/commands";
import { Fields, shownFields, type Values } from "../../kit/fields";
import {
  type AbilityProps,
  type RollProps,
  type SheetProps,
  type Slots,
  useGames,
} from "../../kit/gameViews";
import { byName, Checks, type Choice, Select } from "../../kit/inputs";
import { Panel } from "../../kit/layout";
import { lazy } from "../../kit/lazy";
import { withPrimary } from "../../sheet/drafts";
import { EditOptionsButton } from "./builderButtons";
import { RaiseWithKarma } from "./karma";
import { PriceSum } from "./PriceSum";
import { useGiftDetails, useGifts, usesKarma } from "./queries";

const OptionsForAUse = lazy(async () => (await import("./OptionsForAUse")).OptionsForAUse);

/** The rules say which buttons there are, and what each sends. */
function Buttons({ buttons, of }: { buttons: Button[]; of: string }) {
  return (
    <>
      {buttons.map(({ label, command, ask, but, about = of }) => {
        const name = `${label}: ${of}`;
        const parts = Object.entries(command).filter(([key]) => key !== "type");
        const picked = (asked: boolean) =>
          Object.fromEntries(parts.filter(([key]) => ask.includes(key) === asked));
        return ask.length ? (
          <CommandDialog
            key={label}
            {...{ name, but, label: `${label}…`, title: `${label}: ${about}`, submit: label }}
            class="small"
            type={command.type as "prop.move"}
            fixed={picked(false)}
            initial={picked(true)}
          />
        ) : (
          <CommandButton key={label} class="small" name={name} command={command as Command}>
            {label}
          </CommandButton>
        );
      })}
    </>
  );
}

function Facts({ facts }: { facts: string[] }) {
  return (
    <>
      {facts.map((fact) => (
        <Badge key={fact}>{fact}</Badge>
      ))}
    </>
  );
}

function Ready({ gift, buttons }: { gift: Readiness; buttons: Button[] }) {
  return (
    <>
      {gift.why_not ? (
        <Badge tone="warn">Not ready: {gift.why_not}</Badge>
      ) : (
        gift.option_total !== undefined && <Badge tone="good">Ready</Badge>
      )}
      <Facts facts={gift.facts} />
      <Buttons buttons={buttons} of={gift.name} />
    </>
  );
}

export function GiftStatus({ character, ability, canAct }: AbilityProps) {
  const gift = useGifts(character)?.abilities[ability.id];
  return gift && (ability.kind === "gift" || ability.options.length > 0) ? (
    <div class="row gift-status">
      <Ready gift={gift} buttons={canAct ? gift.offers : []} />
      <small class="gift-line">{gift.line}.</small>
    </div>
  ) : null;
}

export function DefenceStatus(props: Slots["defenceStatus"]) {
  const ability = useTable().records.find("ability", props.ability);
  // One with no options is always ready, which saves asking.
  return ability?.options.length ? <WhyNoDefence {...props} /> : null;
}

function WhyNoDefence({ character, ability }: Slots["defenceStatus"]) {
  const gifts = useGifts(character)?.abilities;
  if (!gifts) return null;
  return <>{gifts[ability] ? gifts[ability].why_not && " (not ready)" : " (not in hand)"}</>;
}

function RareButtons(props: SheetProps & { ability: string; of: string }) {
  const buttons = useGiftDetails(props.character, props.ability)?.rare_offers ?? [];
  return props.canAct ? <Buttons buttons={buttons} of={props.of} /> : null;
}

export function GiftDetails(props: AbilityProps) {
  const { character, ability } = props;
  const table = useTable();
  const isGift = useGifts(character)?.abilities[ability.id];
  const price = useGiftDetails(character, isGift && ability.id)?.price;
  if (ability.kind === "attribute") return null;
  return (
    <>
      {price && <PriceSum price={price} />}
      {price && usesKarma(ability) && (
        <p>
          {price.karma} karma, at {price.karma_a_level} a level.
        </p>
      )}
      {table.controls(character) && (
        <div class="row">
          {usesKarma(ability) && <RaiseWithKarma ability={ability} />}
          <EditOptionsButton ability={ability} />
          <RareButtons {...props} ability={ability.id} of={ability.name} />
        </div>
      )}
    </>
  );
}

export function OngoingList({ rows, canAct }: { rows: Ongoing[]; canAct: boolean }) {
  return (
    <ul class="list">
      {rows.map(({ id, title, facts, offers }) => (
        <li key={id} class="row">
          <b>{title}</b>
          <Facts facts={facts} />
          <div class="row push">{canAct && <Buttons buttons={offers} of={title} />}</div>
        </li>
      ))}
    </ul>
  );
}

export function OngoingPanel({ character, canAct }: SheetProps) {
  const rows = useGifts(character)?.going_on ?? [];
  return rows.length ? (
    <Panel title="In effect">
      <OngoingList {...{ rows, canAct }} />
    </Panel>
  ) : null;
}

export function Borrowed({ character, canAct }: SheetProps) {
  const table = useTable();
  const gifts = Object.entries(useGifts(character)?.abilities ?? {});
  const borrowed = gifts.filter(([, gift]) => gift.borrowed);
  const games = useGames();
  const use = (primary: string) =>
    table.openRoll(character.id, withPrimary(games, table.draft(character.id), primary));
  return borrowed.length ? (
    <Panel title="From props in hand">
      <ul class="list">
        {borrowed.map(([primary, gift]) => (
          <li key={primary} class="row">
            <b>
              {gift.name} {gift.level}
            </b>
            <Ready gift={gift} buttons={canAct ? gift.offers : []} />
            <RareButtons {...{ character, canAct }} ability={primary} of={gift.name} />
            {canAct && (
              <button
                type="button"
                class="small push"
                aria-label={`Use ${gift.name}`}
                onClick={() => use(primary)}
              >
                Use
              </button>
            )}
            <small class="gift-line">{gift.line}.</small>
          </li>
        ))}
      </ul>
    </Panel>
  ) : null;
}

export function GiftChoices({ character, draft, change, refusal }: RollProps) {
  const table = useTable();
  const gift = useGifts(character)?.abilities[draft.primary ?? ""];
  const {
    choices = [],
    picks = {},
    budgets = [],
  } = useGiftDetails(character, draft.primary, draft.helpers) ?? {};
  if (!gift && !choices.length) return null;
  const only = choices.filter(
    (name) => !(name === "variable" || name === "partners" || name in picks),
  );
  const others = table.records.all("character").filter(({ id }) => id !== character.id);
  return (
    <>
      {gift && gift.facts.length + gift.offers.length > 0 && (
        <div class="row">
          <Facts facts={gift.facts} />
          <Buttons buttons={gift.offers} of={gift.name} />
        </div>
      )}
      <Fields form="type:roll" {...{ only, refusal }} value={draft} onChange={change} />
      {shownFields(table, { form: "type:roll", only: Object.keys(picks) }).map(
        ({ name = "", label = "" }) => (
          <Select
            key={name}
            label={label}
            choices={picks[name] as Choice<unknown>[]}
            value={(draft as Values)[name] ?? picks[name]?.[0]?.value}
            onChange={(value) => change({ [name]: value })}
          />
        ),
      )}
      {choices.includes("partners") && others.length > 0 && (
        <Checks
          label="Partners"
          choices={byName(others)}
          value={draft.partners}
          onChange={(partners) => change({ partners })}
        />
      )}
      {budgets.map((budget) => (
        <small key={budget}>{budget}</small>
      ))}
      {choices.includes("variable") && (
        <OptionsForAUse {...{ character, draft, change, refusal }} />
      )}
    </>
  );
}

export function GiftExtras({ character, draft, change, refusal }: RollProps) {
  const isGift = useGifts(character)?.abilities[draft.primary ?? ""];
  const extras = useGiftDetails(character, isGift && draft.primary, draft.helpers)?.extras ?? [];
  const only = ["karma", ...extras, "pool"];
  return <Fields form="type:roll" {...{ only, refusal }} value={draft} onChange={change} />;
}
