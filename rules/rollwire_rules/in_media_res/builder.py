"""The builder: designing a gift or a skill, seeing its price, and buying it once the GM agrees."""

from dataclasses import replace
from typing import Annotated, Literal, Self

from rollwire_rules.d10.abilities import (
    Ability,
    AbilityName,
    Identity,
    Kind,
    Level,
    ability_named,
    check_abilities,
    namesake_warning,
)
from rollwire_rules.d10.rolling.lines import total_of
from rollwire_rules.engine.cards import Line
from rollwire_rules.engine.commands import Command, Question, Who
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.groups import AbilityGroups, Shared, groups_of
from rollwire_rules.in_media_res.joining import leaving_terms_open, on_the_groups_terms
from rollwire_rules.in_media_res.karma import KarmaAccount, payable
from rollwire_rules.in_media_res.ladders import Label
from rollwire_rules.in_media_res.options.linked import Linked
from rollwire_rules.in_media_res.parts import OptionTraits, options_of
from rollwire_rules.in_media_res.pricing import Price, of_kind, plain_line
from rollwire_rules.in_media_res.repricing import karma_changes, pay_for_change, repriced
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Paragraph, Shape
from rollwire_rules.shapes.spec import fields_of
from rollwire_rules.table.characters import Character, CharacterId, controlled, whose
from rollwire_rules.table.merging import merged
from rollwire_rules.table.queue import ask_gm
from rollwire_rules.table.trials import Edit

ABILITY = FactKey("ability", str)


class Design(OptionTraits):
    """For an ability that is bought with HP, only the definitions and the options are taken."""

    name: Label = ""
    kind: Literal["gift", "skill"] = "gift"
    level: Level = 1
    definition: Annotated[Paragraph, Field(label="What it does")] = ""


class Estimate(Shape):
    price: Price
    line: str
    # What the change does to the karma of this ability and of those that share something with it.
    changes: tuple[Line, ...]
    cost: int
    left: int
    uses_karma: bool


def design_of(ability: Identity, level: int) -> Design:
    return Design(
        name=ability.name,
        kind="gift" if ability.kind is Kind.GIFT else "skill",
        level=level,
        definition=ability.definition,
        **vars(OptionTraits.of(ability)),
    )


def _designed(
    tx: Transaction, character: Character, design: Design, old: Ability | None
) -> Ability:
    traits = OptionTraits(**{f.name: getattr(design, f.name) for f in fields_of(OptionTraits)})
    groups = groups_of(tx, character.id)
    traits = replace(traits, options=on_the_groups_terms(traits.options, old, groups))
    if old and old.kind is Kind.ATTRIBUTE:
        raise Refusal("An attribute has no options.", field="ability")
    if old and not old.uses_karma:
        if not tx.handlers(repriced):
            message = f"{old.name} was not bought with karma, so this table cannot price it."
            raise Refusal(message, field="ability")
        return old.having(traits)
    kind = Kind(design.kind)
    if old and old.kind not in (Kind.GIFT, Kind.SKILL):
        kind = old.kind
    blank = old or Ability(character=character.id, name="")
    return replace(
        blank.having(traits),
        name=design.name.strip(),
        kind=kind,
        level=design.level,
        definition=design.definition,
        bought_with_karma=blank.bought_with_karma or kind is not Kind.GIFT,
    )


def _put(tx: Transaction, character: Character, ability: Ability) -> Ability:
    """The terms of a prop or a framework are the same for all its members, so they all follow."""
    ability = tx.put(ability)
    for shared in of_kind(options_of(ability), Shared):
        for fellow in shared.fellows(ability, groups_of(tx, character.id)):
            if (options := tuple(map(shared.agreeing, options_of(fellow)))) != options_of(fellow):
                tx.put(fellow.changing(OptionTraits, options=options))
    check_abilities(tx, character, [ability])
    return ability


def _estimate(tx: Transaction, before: AbilityGroups, ability: Ability) -> Estimate:
    groups = groups_of(tx, ability.character)
    changes = karma_changes(tx, before, ability)
    price = groups.price(ability)
    doubts = (doubt for option in options_of(ability) for doubt in option.doubts(ability, groups))
    namesake = namesake_warning(tx, whose(tx, ability), ability) if ability.name else None
    cost = total_of(changes)
    return Estimate(
        price=replace(price, warnings=(*price.warnings, *doubts, *filter(None, [namesake]))),
        line=plain_line(OptionTraits.of(ability), price),
        changes=changes,
        cost=cost,
        left=tx.one(KarmaAccount, ability.character).karma - payable(tx, whose(tx, ability), cost),
        uses_karma=ability.uses_karma,
    )


class PriceDesign(Question, tag="gift.price"):
    """What a design would cost a character. `ability` and `was` are as for `gift.build`."""

    who = Who.SEATED

    character: CharacterId
    design: Design
    ability: AbilityName | None = None
    was: Annotated[Design | None, Field(widget="none")] = None

    def answer(self, tx: Transaction) -> Estimate:
        character = controlled(tx, self.character, in_play=False)
        edit = Build(character=character.id, design=self.design, ability=self.ability, was=self.was)
        edit, before = edit.as_of_now(tx), groups_of(tx, character.id)
        old = tx.find(Ability, edit.ability)
        new = _put(tx, character, _designed(tx, character, edit.design, old))
        estimate = _estimate(tx, before, new)
        if not new.uses_karma or new.level == self.design.level:
            return estimate
        # The form still shows the level that it was opened with.
        warning = f"{new.name} is now at level {new.level}, so that is the level priced here."
        price = replace(estimate.price, warnings=(*estimate.price.warnings, warning))
        return replace(estimate, price=price)


class Build(Edit, tag="gift.build"):
    """Buys a gift or a skill with karma, or changes `ability` for the difference in price.

    With `was`, the design that the sender started from, only what differs from that changes.
    A player's waits for the GM, who can change the design before accepting it.
    """

    who = Who.SEATED
    tells_its_changes = True

    character: CharacterId
    design: Design
    ability: AbilityName | None = None
    was: Annotated[Design | None, Field(widget="none")] = None

    def as_of_now(self, tx: Transaction) -> Self:
        character = tx.get(Character, self.character)
        old = ability_named(tx, character, self.ability) if self.ability else None
        current = design_of(old, old.level) if old else None
        design = merged(self.was or current, self.design, current) if current else self.design
        options = on_the_groups_terms(design.options, old, groups_of(tx, character.id))
        design = replace(design, options=options)
        return replace(self, design=design, ability=old.id if old else None, was=current)

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character, in_play=False)
        edit, before = self.as_of_now(tx), groups_of(tx, character.id)
        old = tx.find(Ability, edit.ability)
        new = _designed(tx, character, edit.design, old)
        if not new.name:
            raise Refusal("Give it a name.", Code.INVALID, field="design.name")
        if new == old:
            raise Refusal("Nothing has changed.")
        options = leaving_terms_open(edit.design.options, old, before)
        edit = replace(edit, design=replace(edit.design, options=options))
        deed = f"{character.name} {'reworks' if old else 'buys'}"
        title = f"{deed} {(old or new).name}"
        about = (old.id,) if old else ()
        if character.approved and ask_gm(tx, edit, title, character, about=about):
            return
        new = _put(tx, character, new)
        estimate = _estimate(tx, before, new)
        paid = pay_for_change(tx, before, new, "design.level")
        if old and old.name != new.name:
            deed += f" {old.name} into"
        tx.say(f"{deed} {new.name} {new.level}{paid}: {estimate.line}.", character.readers)
        if tx.previewing:
            for warning in estimate.price.warnings:
                tx.say(warning, character.controllers)
        tx.show(ABILITY, new.id, character.readers)


class GiveUp(Command, tag="gift.give_up"):
    """Takes a gift or a skill off the sheet for its karma back. What it shared is priced again.

    A player's waits for the GM.
    """

    who = Who.SEATED
    tells_its_changes = True

    character: CharacterId
    ability: AbilityName

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character, in_play=False)
        ability = ability_named(tx, character, self.ability)
        if not ability.uses_karma or ability.kind is Kind.ATTRIBUTE:
            raise Refusal(f"{ability.name} was not bought with karma.", field="ability")
        news = f"{character.name} gives up {ability.name}"
        if character.approved and ask_gm(tx, self, news, character, about=(ability.id,)):
            return
        before = groups_of(tx, character.id)
        tx.remove_whole(ability)
        tx.say(f"{news}{pay_for_change(tx, before, ability)}.", character.readers)
        for other in before.abilities:
            links = of_kind(options_of(other), Linked) if other.id != ability.id else []
            if any(ability in link.goes_with(before) for link in links):
                warning = f"{other.name} is linked to {ability.name}, and will not work"
                tx.say(f"{warning} until that link is changed.", character.readers)
