"""Adding a special to an ability: with a level, for HP, by research, or as the GM's gift."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated

from rollwire_rules.borigon.history.gaining import add_special
from rollwire_rules.borigon.history.training import (
    SpecialPaidFor,
    Training,
    own_hp_ability,
    pay_for,
    training_of,
)
from rollwire_rules.borigon.pips import LEVELS_A_STEP
from rollwire_rules.borigon.skill_parts import (
    MOST_SPECIALS,
    SkillTraits,
    Special,
    WhichSpecial,
    find_special,
    is_disadvantage,
    specials_of,
)
from rollwire_rules.borigon.skills.learning import refuse_while_learning
from rollwire_rules.borigon.specials.in_use import check_special
from rollwire_rules.borigon.specials.research import Research, open_research
from rollwire_rules.d10.abilities import Ability, AbilityName, Kind
from rollwire_rules.engine.commands import Command, Who, gm_only
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Sentence
from rollwire_rules.table.characters import Character, CharacterId, whose
from rollwire_rules.table.queue import ask_gm

NeededLevel = Annotated[
    int, Field(min=0, max=1000, label="Level that it would need", hint="0, 5, 10... off the roll")
]


class Way(StrEnum):
    LEVEL = "level"
    BOUGHT = "bought"
    RESEARCH = "research"
    GIVEN = "given"

    @property
    def label(self) -> str:
        return WAY_LABELS[self]


WAY_LABELS = {
    Way.LEVEL: "With a level",
    Way.BOUGHT: "Bought with HP",
    Way.RESEARCH: "By research",
    Way.GIVEN: "Given by the GM",
}


def suits(special: Special, level: int) -> bool:
    return not special.exceptional or level % LEVELS_A_STEP == 0


def offer_specials(tx: Transaction, ability: Ability, levels: range) -> None:
    if ability.kind is Kind.ATTRIBUTE or is_disadvantage(ability) or ability.uses_karma:
        return
    training = training_of(tx, ability)
    open_levels = tuple(sorted({*training.open_levels, *levels}))
    tx.put(replace(training, open_levels=open_levels).with_ahead(()))
    # Exceptional ones choose first, since few levels suit them.
    for special in sorted(training.ahead, key=lambda special: not special.exceptional):
        _take_with_a_level(tx, tx.get(Ability, ability.id), special)
    left = [n for n in training_of(tx, ability).open_levels if n in levels]
    # A character in the making gains levels by the dozen, and its sheet marks each offer.
    if left and whose(tx, ability).approved:
        kind = "an exceptional special" if left[-1] % LEVELS_A_STEP == 0 else "a special"
        tx.say(f"{ability.name} can take {kind}.", whose(tx, ability).controllers)


def _take_with_a_level(tx: Transaction, ability: Ability, special: Special) -> bool:
    """With no open level that suits it, it is kept for the next that does."""
    training = training_of(tx, ability)
    levels = [level for level in training.open_levels if suits(special, level)]
    if not levels:
        tx.put(training.with_ahead((*training.ahead, special)))
        return False
    # An ordinary special leaves a multiple of five open, if it can.
    used = min(levels, key=lambda level: level % LEVELS_A_STEP == 0)
    tx.put(replace(training, open_levels=tuple(n for n in training.open_levels if n != used)))
    _note(tx, ability, SpecialPaidFor(special=add_special(tx, ability, special), level=used))
    return True


def _note(tx: Transaction, ability: Ability, paid_for: SpecialPaidFor) -> None:
    training = training_of(tx, ability)
    tx.put(replace(training, specials_paid_for=(*training.specials_paid_for, paid_for)))


def check_room_for_specials(tx: Transaction, ability: Ability, more: int = 0) -> None:
    """Those that are written ahead or being researched have their places kept."""
    training, research = Training.of(tx, ability), Research.of(tx, ability)
    to_come = len(training.ahead if training else ()) + len(research.projects if research else ())
    if len(specials_of(ability)) + to_come + more > MOST_SPECIALS:
        message = f"An ability has at most {MOST_SPECIALS} specials, with those still to come."
        raise Refusal(message, Code.TOO_LARGE)


class AddSpecial(Command, tag="special.add"):
    """Adds a special, once the GM approves. One for a level not yet gained is kept until then."""

    who = Who.SEATED

    character: CharacterId
    ability: AbilityName
    special: Special
    way: Annotated[Way, Field(label="How it comes")] = Way.LEVEL
    needs_level: NeededLevel | None = None

    def run(self, tx: Transaction) -> None:
        gm_only(tx, self, "needs_level")
        character, ability = own_hp_ability(tx, self.character, self.ability)
        self._check(tx, ability)
        title = f"A special for {character.name}'s {ability.name}"
        if not ask_gm(tx, self, title, character, about=(ability.id,)):
            self._add(tx, character, ability)

    def _check(self, tx: Transaction, ability: Ability) -> None:
        if ability.kind is Kind.ATTRIBUTE:
            raise Refusal("An attribute has no specials.", field="ability")
        check_room_for_specials(tx, ability, 1)
        if self.way in (Way.BOUGHT, Way.RESEARCH):
            refuse_while_learning(tx, ability)
        check_special(ability, self.special)
        is_ordinary = self.way is Way.LEVEL and not self.special.exceptional
        if is_ordinary and self.special.betters_its_own_roll:
            message = "A plus to its own roll, or an easier task, must be exceptional, bought or researched."
            raise Refusal(message, field="special.mechanic")
        if (self.needs_level or 0) % LEVELS_A_STEP:
            raise Refusal("That must be 0 or a multiple of 5.", Code.INVALID, field="needs_level")

    def _add(self, tx: Transaction, character: Character, ability: Ability) -> None:
        match self.way:
            case Way.LEVEL:
                if not _take_with_a_level(tx, ability, self.special):
                    when = "multiple of 5" if self.special.exceptional else "level"
                    news = f"{character.name} has a special ready for {ability.name}'s next {when}."
                    tx.say(news, character.readers)
            case Way.BOUGHT:
                price = pay_for(tx, ability, 1, f"A special for {ability.name}")
                tx.say(f"{character.name} pays {price} HP for a special.", character.readers)
                added = add_special(tx, ability, self.special)
                _note(tx, ability, SpecialPaidFor(special=added, level=ability.level, with_hp=True))
            case Way.RESEARCH:
                usual = LEVELS_A_STEP if self.special.exceptional else 0
                needs_level = usual if self.needs_level is None else self.needs_level
                open_research(tx, ability, self.special, needs_level)
            case Way.GIVEN:
                add_special(tx, ability, self.special)


class PassUpSpecials(Command, tag="special.pass"):
    """Lets go of the specials that an ability's new levels offer."""

    who = Who.SEATED

    character: CharacterId
    ability: AbilityName

    def run(self, tx: Transaction) -> None:
        character, ability = own_hp_ability(tx, self.character, self.ability)
        training = training_of(tx, ability)
        if not training.open_levels:
            raise Refusal(f"No special is on offer for {ability.name}.", field="ability")
        tx.put(replace(training, open_levels=()))
        tx.say(f"{character.name} passes up a special for {ability.name}.", character.controllers)


class DropSpecial(Command, tag="special.drop"):
    """Lets go of the special with this text that was written ahead for a level."""

    who = Who.SEATED

    character: CharacterId
    ability: AbilityName
    text: Sentence

    def run(self, tx: Transaction) -> None:
        character, ability = own_hp_ability(tx, self.character, self.ability)
        training = training_of(tx, ability)
        ahead = list(training.ahead)
        dropped = next((special for special in ahead if special.text == self.text), None)
        if dropped is None:
            raise Refusal(f"No such special is written ahead for {ability.name}.", field="text")
        ahead.remove(dropped)
        tx.put(training.with_ahead(ahead))
        news = f"{character.name} drops a special written ahead for {ability.name}: {self.text}"
        tx.say(news, character.readers)


class ChangeSpecial(Command, tag="special.change"):
    """Rewrites one of an ability's specials. With no `to`, it removes it, and refunds nothing."""

    character: CharacterId
    ability: AbilityName
    special: WhichSpecial
    to: Special | None = None

    def run(self, tx: Transaction) -> None:
        character, ability = own_hp_ability(tx, self.character, self.ability)
        old = find_special(ability, self.special)
        if old is None:
            raise Refusal(f"{ability.name} has no such special.", Code.NOT_FOUND, field="special")
        specials = list(specials_of(ability))
        if self.to:
            check_special(ability, self.to)
            specials[specials.index(old)] = replace(self.to, id=old.id)
            news = f"has a special rewritten: {self.to.text}"
        else:
            specials.remove(old)
            news = f"loses a special: {old.text}"
        tx.put(ability.changing(SkillTraits, specials=tuple(specials)))
        tx.say(f"{character.name}'s {ability.name} {news}", character.readers)
