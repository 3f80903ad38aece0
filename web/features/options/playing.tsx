import { useTable } from "../../connection/hooks";
import type { Command } from "../../connection/wire";
import type { Button, Readiness } from "../../generated/protocol";
import { Act, CommandDialog } from "../../kit/commands";
import { Fields } from "../../kit/fields";
import { Checks } from "../../kit/inputs";
import { Badge, Panel } from "../../kit/layout";
import type { AbilityProps, RollProps, SheetProps } from "../feature";
import { PriceSum, Rework } from "./Builder";
import { Raise } from "./karma";
import { OptionList } from "./OptionList";
import { useGifts } from "./reading";

/** The rules say which buttons there are, and what each sends. */
function Buttons({ buttons, of }: { buttons: Button[]; of: string }) {
  return (
    <>
      {buttons.map(({ label, command, ask }) => {
        const name = `${label}: ${of}`;
        const parts = Object.entries(command).filter(([key]) => key !== "type");
        const picked = (asked: boolean) =>
          Object.fromEntries(parts.filter(([key]) => ask.includes(key) === asked));
        return ask.length ? (
          <CommandDialog
            key={label}
            {...{ name, label: `${label}…`, title: name, submit: label }}
            class="small"
            type={command.type as "prop.move"}
            fixed={picked(false)}
            initial={picked(true)}
          />
        ) : (
          <Act key={label} class="small" name={name} command={command as Command}>
            {label}
          </Act>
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
        gift.price.options.length > 0 && <Badge tone="good">Ready</Badge>
      )}
      <Facts facts={gift.facts} />
      <Buttons buttons={buttons} of={gift.name} />
    </>
  );
}

const usual = (gift: Readiness) => gift.offers.filter(({ rare }) => !rare);

export function GiftStatus({ character, ability, canAct }: AbilityProps) {
  const gift = useGifts(character)?.abilities[ability.id];
  return gift ? (
    <>
      <Ready gift={gift} buttons={canAct ? usual(gift) : []} />
      {(ability.kind === "gift" || ability.options.length > 0) && (
        <small class="gift-line">{gift.line}.</small>
      )}
    </>
  ) : null;
}

export function GiftDetails({ character, ability, canAct }: AbilityProps) {
  const table = useTable();
  const gift = useGifts(character)?.abilities[ability.id];
  const usesKarma = ability.kind === "gift" || ability.bought_with_karma;
  if (ability.kind === "attribute") return null;
  return (
    <>
      {gift && gift.price.options.length > 0 && <PriceSum price={gift.price} />}
      {gift && usesKarma && (
        <p>
          {gift.price.karma} karma, at {gift.price.karma_a_level} a level.
        </p>
      )}
      {table.controls(character) && (
        <div class="row">
          {gift && usesKarma && <Raise ability={ability} />}
          <Rework ability={ability} />
          {gift && canAct && (
            <Buttons buttons={gift.offers.filter(({ rare }) => rare)} of={gift.name} />
          )}
        </div>
      )}
    </>
  );
}

export function GoingOn({ character, canAct }: SheetProps) {
  const rows = useGifts(character)?.going_on ?? [];
  return rows.length ? (
    <Panel title="In effect">
      <ul class="list">
        {rows.map(({ id, title, facts, offers }) => (
          <li key={id} class="row">
            <b>{title}</b>
            <Facts facts={facts} />
            <span class="push" />
            {canAct && <Buttons buttons={offers} of={title} />}
          </li>
        ))}
      </ul>
    </Panel>
  ) : null;
}

export function Borrowed({ character, canAct }: SheetProps) {
  const table = useTable();
  const gifts = Object.entries(useGifts(character)?.abilities ?? {});
  const borrowed = gifts.filter(([, gift]) => gift.borrowed);
  return borrowed.length ? (
    <Panel title="From props in hand">
      <ul class="list">
        {borrowed.map(([primary, gift]) => (
          <li key={primary} class="row">
            <b>
              {gift.name} {gift.level}
            </b>
            <Ready gift={gift} buttons={canAct ? gift.offers : []} />
            {canAct && (
              <button
                type="button"
                class="small push"
                aria-label={`Use ${gift.name}`}
                onClick={() => table.openRoll(character.id, { primary })}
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
  if (!gift) return null;
  const only = gift.choices.filter((name) => name !== "variable" && name !== "partners");
  const others = table.records.all("character").filter(({ id }) => id !== character.id);
  return (
    <>
      {gift.facts.length + usual(gift).length > 0 && (
        <div class="row">
          <Facts facts={gift.facts} />
          <Buttons buttons={usual(gift)} of={gift.name} />
        </div>
      )}
      <Fields form="type:roll" {...{ only, refusal }} value={draft} onChange={change} />
      {gift.choices.includes("partners") && (
        <Checks
          label="Partners"
          choices={others.map(({ id, name }) => ({ value: id, label: name }))}
          value={draft.partners}
          onChange={(partners) => change({ partners })}
        />
      )}
      {gift.choices.includes("variable") && (
        <OptionList
          forOneUse
          options={draft.variable ?? []}
          onChange={(variable) => change({ variable })}
        />
      )}
    </>
  );
}

export function GiftExtras({ character, draft, change, refusal }: RollProps) {
  const extras = useGifts(character)?.abilities[draft.primary ?? ""]?.extras ?? [];
  const only = ["karma", ...extras, "pool"];
  return <Fields form="type:roll" {...{ only, refusal }} value={draft} onChange={change} />;
}
