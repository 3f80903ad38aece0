"""Hung Effects: a plus on rolls, on a derived quantity or as a condition, until its time is up."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Self

from rollwire_rules.borigon.hung_effects.purchases import Purchase, pips_for, plus_for
from rollwire_rules.borigon.power_parts import Boost, Hang, PowerChoices
from rollwire_rules.borigon.powers.kinds import style_of
from rollwire_rules.borigon.powers.rites import step_of
from rollwire_rules.d10.abilities import abilities_called
from rollwire_rules.d10.checks import Grade
from rollwire_rules.d10.gear.traits import Plus
from rollwire_rules.d10.quantities import Derived
from rollwire_rules.d10.rolling.attempt import Attempt, Source
from rollwire_rules.d10.rolling.lines import Line
from rollwire_rules.d10.rolling.workings import Made, Rolled
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Name
from rollwire_rules.table.characters import Character, CharacterRecord, controlled, whose
from rollwire_rules.table.clock import now
from rollwire_rules.table.references import Reference, only_id
from rollwire_rules.words import folded, span

MOST_EFFECTS = 50

EffectId = Annotated[str, Field(max=100, refers="hung_effect")]


class HungEffect(CharacterRecord, Made, tag="hung_effect"):
    name: Annotated[Name, Field(correctable=True)]
    plus: Annotated[Plus, Field(correctable=True)]
    boosts: Boost
    grade: Grade = Grade.BASIC
    started: int
    is_supernatural: bool = False
    # What a spell's whole effect would buy, for the GM to grant.
    whole: Annotated[int | None, Field(secret=True)] = None

    def later(self, seconds: int) -> Self:
        return replace(super().later(seconds), started=self.started + seconds)

    def fall_due(self, tx: Transaction) -> None:
        tx.remove(self)
        character = whose(tx, self)
        tx.say(f"{character.name}'s {self.name} wears off.", character.readers)


def _called(tx: Transaction, character: Character, name: str, boosts: Boost) -> list[HungEffect]:
    return [
        effect
        for effect in tx.all(HungEffect, character.id)
        if effect.boosts is boosts and folded(name) in (effect.id, folded(effect.name))
    ]


def effect_id(tx: Transaction, character: Character, reference: Reference) -> str | None:
    return only_id(_called(tx, character, reference.value, Boost.ROLLS))


def from_hung_effects(tx: Transaction, character: Character, quantity: Derived) -> Iterable[Line]:
    for effect in tx.all(HungEffect, character.id):
        if effect.boosts is Boost(quantity):
            yield Line(label=effect.name, value=effect.plus)


def condition_as_source(tx: Transaction, character: Character, name: str) -> Source | None:
    for effect in _called(tx, character, name, Boost.CONDITION):
        return Source(id=effect.id, name=effect.name, level=effect.plus, grade=effect.grade)
    return None


def add_hung_effects(tx: Transaction, attempt: Attempt) -> None:
    character = attempt.character
    if not (PowerChoices.of(attempt.command).effects or tx.all(HungEffect, character.id)):
        return
    counted: dict[str, HungEffect] = {}
    for name in PowerChoices.of(attempt.command).effects:
        found = _called(tx, character, name, Boost.ROLLS)
        if not found:
            message = f"{character.name} has no such hung effect on rolls. It may have worn off."
            raise Refusal(message, Code.NOT_FOUND, field="effects")
        counted |= {effect.id: effect for effect in found}
    # A hung condition raises whatever has its name, be that on the sheet or hung as well.
    for source in attempt.sources:
        namesakes = _called(tx, character, source.name, Boost.CONDITION)
        counted |= {effect.id: effect for effect in namesakes}
    for effect in counted.values():
        if all(source.id != effect.id for source in attempt.sources):
            attempt.add(f"{effect.name} (hung)", effect.plus)


def hang_an_effect(tx: Transaction, attempt: Attempt) -> None:
    hang = PowerChoices.of(attempt.command).hang
    if hang is None:
        return
    bearer = tx.get(Character, hang.on or attempt.character.id, "hang.on")
    if len(tx.all(HungEffect, bearer.id)) >= MOST_EFFECTS:
        raise Refusal(f"{bearer.name} already has {MOST_EFFECTS} hung effects.", Code.TOO_LARGE)
    upkeep = "its rite" if step_of(tx, attempt) else _upkeep(tx, attempt, hang).name
    attempt.remarks.append(f"Hanging {hang.name}, kept up by {upkeep}.")
    hanging = Hanging(
        hang=replace(hang, on=bearer.id),
        at=now(tx),
        wanted=PowerChoices.of(attempt.command).hp_wanted,
        is_supernatural=style_of(attempt.used) is not None,
    )
    attempt.consequences.append(hanging)


def _upkeep(tx: Transaction, attempt: Attempt, hang: Hang) -> Source:
    marked = hang.kept_up_by
    named = abilities_called(tx, attempt.character, marked) if marked else []
    for helper in attempt.helpers:
        if marked in (None, helper.id, helper.name) or helper.ability in named:
            return helper
    message = "Pick a helper with which to keep the effect up."
    raise Refusal(message, field="helpers")


class Hanging(Purchase, tag="hanging"):
    hang: Hang
    is_supernatural: bool

    def summary(self, tx: Transaction, rolled: Rolled) -> str | None:
        effect, hp = self._bought(tx, rolled), self.hp(rolled.verdict)
        if effect is None:
            return f"{self.hang.name} does not take hold."
        return f"{self._described(effect)}, hung with {hp} HP."

    def apply(self, tx: Transaction, rolled: Rolled) -> None:
        tx.say(self.summary(tx, rolled) or "", rolled.audience)
        effect = self._bought(tx, rolled)
        if effect and (bearer := whose(tx, tx.put(effect))).id != rolled.character.id:
            tx.say(f"{bearer.name} now has {self._described(effect)}.", bearer.readers)

    def _described(self, effect: HungEffect) -> str:
        on = {Boost.ROLLS: "on rolls", Boost.CONDITION: "as a condition"}
        what = on.get(effect.boosts, f"to {effect.boosts.label}")
        return f"{effect.name}: +{effect.plus} {what} for {span(self.hang.lasts)}"

    def _bought(self, tx: Transaction, rolled: Rolled) -> HungEffect | None:
        hang, verdict = self.hang, rolled.verdict
        hp, bearer = self.hp(verdict), tx.find(Character, hang.on)
        plus = plus_for(pips_for(hp, hang.grade))
        whole = plus
        if verdict.effect is not None:
            whole = plus_for(pips_for(max(0, hp + verdict.effect - verdict.result), hang.grade))
        if bearer is None or not max(plus, whole) or self.at + hang.lasts <= now(tx):
            return None
        return HungEffect(
            character=bearer.id,
            name=hang.name,
            plus=plus,
            boosts=hang.boosts,
            grade=hang.grade,
            started=self.at,
            due=self.at + hang.lasts,
            is_supernatural=self.is_supernatural,
            whole=whole if whole > plus else None,
        )


class EndEffect(Command, tag="effect.end"):
    """Lets a hung effect go before its time."""

    who = Who.SEATED

    effect: EffectId

    def run(self, tx: Transaction) -> None:
        effect = tx.get(HungEffect, self.effect, "effect")
        character = controlled(tx, effect.character, "effect")
        tx.remove(effect)
        tx.say(f"{character.name}'s {effect.name} is ended.", character.readers)


class GrantWholeEffect(Command, tag="effect.whole"):
    """Buys a lasting spell with its whole effect, the world's bonus included, and not just its result."""

    effect: EffectId

    def run(self, tx: Transaction) -> None:
        effect = tx.get(HungEffect, self.effect, "effect")
        if effect.whole is None:
            raise Refusal(f"{effect.name} has no more effect to grant.", field="effect")
        tx.put(replace(effect, plus=effect.whole, whole=None))
        character = whose(tx, effect)
        news = f"{character.name}'s {effect.name} has its whole effect: +{effect.whole}."
        tx.say(news, character.readers)
