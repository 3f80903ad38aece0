"""Hung Effects: a plus on rolls, on a derived quantity or as a condition, until its time is up."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from rollwire_rules.borigon.checks import Grade
from rollwire_rules.borigon.hung_effects.purchases import Purchase, pips_for, plus_for
from rollwire_rules.borigon.power_parts import Boost, Hang, Plus
from rollwire_rules.borigon.powers.kinds import style_of
from rollwire_rules.borigon.powers.rites import step_of
from rollwire_rules.borigon.skill_parts import Derived
from rollwire_rules.borigon.skills.derived import derived_lines
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import Game
from rollwire_rules.engine.turn import Turn
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import About, Name
from rollwire_rules.table.abilities import abilities_called
from rollwire_rules.table.characters import Belonging, Character, controlled, whose
from rollwire_rules.table.clock import Timed, now
from rollwire_rules.table.rolling.attempt import Attempt, Source, other_sources, preparing
from rollwire_rules.table.rolling.lines import Line
from rollwire_rules.table.rolling.workings import Rolled
from rollwire_rules.words import folded, span

MOST_EFFECTS = 50

EffectId = Annotated[str, About(high=100, refers="hung_effect")]


class HungEffect(Belonging, Timed, tag="hung_effect"):
    name: Annotated[Name, About(correctable=True)]
    plus: Annotated[Plus, About(correctable=True)]
    boosts: Boost
    grade: Grade = Grade.BASIC
    started: int
    is_supernatural: bool = False
    # What a spell's whole effect would buy, for the GM to grant.
    whole: Annotated[int | None, About(secret=True)] = None

    def fall_due(self, turn: Turn) -> None:
        turn.remove(self)
        character = whose(turn, self)
        turn.say(f"{character.name}'s {self.name} wears off.", character.readers)


def _called(turn: Turn, character: Character, name: str, boosts: Boost) -> list[HungEffect]:
    return [
        effect
        for effect in turn.all(HungEffect, character.id)
        if effect.boosts is boosts and folded(name) in (effect.id, folded(effect.name))
    ]


@derived_lines()
def from_hung_effects(turn: Turn, character: Character, quantity: Derived) -> Iterable[Line]:
    for effect in turn.all(HungEffect, character.id):
        if effect.boosts is Boost(quantity):
            yield Line(label=effect.name, value=effect.plus)


@other_sources()
def condition_as_source(turn: Turn, character: Character, name: str) -> Source | None:
    for effect in _called(turn, character, name, Boost.CONDITION):
        return Source(id=effect.id, name=effect.name, level=effect.plus, grade=effect.grade)
    return None


@preparing(58)
def add_hung_effects(turn: Turn, attempt: Attempt) -> None:
    character = attempt.character
    if not (attempt.command.effects or turn.all(HungEffect, character.id)):
        return
    counted: dict[str, HungEffect] = {}
    for name in attempt.command.effects:
        found = _called(turn, character, name, Boost.ROLLS)
        if not found:
            message = f"{character.name} has no such hung effect on rolls. It may have worn off."
            raise Refusal(message, Code.NOT_FOUND, field="effects")
        counted |= {effect.id: effect for effect in found}
    # A hung condition raises whatever has its name, be that on the sheet or hung as well.
    for source in attempt.sources:
        namesakes = _called(turn, character, source.name, Boost.CONDITION)
        counted |= {effect.id: effect for effect in namesakes}
    for effect in counted.values():
        if all(source.id != effect.id for source in attempt.sources):
            attempt.add(f"{effect.name} (hung)", effect.plus)


@preparing(60)
def hang_an_effect(turn: Turn, attempt: Attempt) -> None:
    hang = attempt.command.hang
    if hang is None:
        return
    bearer = turn.get(Character, hang.on or attempt.character.id, "hang.on")
    if len(turn.all(HungEffect, bearer.id)) >= MOST_EFFECTS:
        raise Refusal(f"{bearer.name} already has {MOST_EFFECTS} hung effects.", Code.TOO_LARGE)
    upkeep = "its rite" if step_of(turn, attempt) else _upkeep(turn, attempt, hang).name
    attempt.remarks.append(f"Hanging {hang.name}, kept up by {upkeep}.")
    hanging = Hanging(
        hang=replace(hang, on=bearer.id),
        at=now(turn),
        wanted=attempt.command.hp_wanted,
        is_supernatural=style_of(attempt.primary.ability) is not None,
    )
    attempt.consequences.append(hanging)


def _upkeep(turn: Turn, attempt: Attempt, hang: Hang) -> Source:
    marked = hang.kept_up_by
    named = abilities_called(turn, attempt.character, marked) if marked else []
    for helper in attempt.helpers:
        if marked in (None, helper.id, helper.name) or helper.ability in named:
            return helper
    message = "Pick a helper with which to keep the effect up."
    raise Refusal(message, field="helpers")


class Hanging(Purchase, tag="hanging"):
    hang: Hang
    is_supernatural: bool

    def summary(self, turn: Turn, rolled: Rolled) -> str | None:
        effect, hp = self._bought(turn, rolled), self.hp(rolled.verdict)
        if effect is None:
            return f"{self.hang.name} does not take hold."
        return f"{self._described(effect)}, hung with {hp} HP."

    def apply(self, turn: Turn, rolled: Rolled) -> None:
        turn.say(self.summary(turn, rolled) or "", rolled.audience)
        effect = self._bought(turn, rolled)
        if effect and (bearer := whose(turn, turn.put(effect))).id != rolled.character.id:
            turn.say(f"{bearer.name} now has {self._described(effect)}.", bearer.readers)

    def _described(self, effect: HungEffect) -> str:
        on = {Boost.ROLLS: "on rolls", Boost.CONDITION: "as a condition"}
        what = on.get(effect.boosts, f"to {effect.boosts.label}")
        return f"{effect.name}: +{effect.plus} {what} for {span(self.hang.lasts)}"

    def _bought(self, turn: Turn, rolled: Rolled) -> HungEffect | None:
        hang, verdict = self.hang, rolled.verdict
        hp, bearer = self.hp(verdict), turn.table.find(Character, hang.on)
        plus = plus_for(pips_for(hp, hang.grade))
        whole = plus
        if verdict.effect is not None:
            whole = plus_for(pips_for(max(0, hp + verdict.effect - verdict.result), hang.grade))
        if bearer is None or not max(plus, whole) or self.at + hang.lasts <= now(turn):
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
    game = Game.BORIGON

    effect: EffectId

    def run(self, turn: Turn) -> None:
        effect = turn.get(HungEffect, self.effect, "effect")
        character = controlled(turn, effect.character, "effect")
        turn.remove(effect)
        turn.say(f"{character.name}'s {effect.name} is ended.", character.readers)


class GrantWholeEffect(Command, tag="effect.whole"):
    """Buys a lasting spell with its whole effect, the world's bonus included, and not just its result."""

    game = Game.BORIGON

    effect: EffectId

    def run(self, turn: Turn) -> None:
        effect = turn.get(HungEffect, self.effect, "effect")
        if effect.whole is None:
            raise Refusal(f"{effect.name} has no more effect to grant.", field="effect")
        turn.put(replace(effect, plus=effect.whole, whole=None))
        character = whose(turn, effect)
        news = f"{character.name}'s {effect.name} has its whole effect: +{effect.whole}."
        turn.say(news, character.readers)
