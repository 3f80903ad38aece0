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
from rollwire_rules.d10.lasting.effects import EffectSource, Lasting, holding_down
from rollwire_rules.d10.lasting.turns import head_start
from rollwire_rules.d10.quantities import Derived
from rollwire_rules.d10.rolling.attempt import Attempt, Source
from rollwire_rules.d10.rolling.workings import Made, Rolled
from rollwire_rules.d10.using import leading_use
from rollwire_rules.engine.cards import Line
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


class HungEffect(CharacterRecord, Lasting, Made, tag="hung_effect"):
    when_gone = "ends"

    name: Annotated[Name, Field(correctable=True)]
    plus: Annotated[Plus, Field(correctable=True)]
    boosts: Boost
    grade: Grade = Grade.BASIC
    started: Annotated[int, Field(bookkeeping=True)]
    is_supernatural: Annotated[bool, Field(label="Supernatural")] = False
    # What a spell's whole effect would buy, for the GM to grant.
    whole: Annotated[int | None, Field(secret=True, bookkeeping=True)] = None
    origin: Annotated[EffectSource | None, Field(secret=True, bookkeeping=True)] = None
    # Only while its power's delay holds it back: the seconds that it will last.
    will_last: Annotated[int | None, Field(widget="seconds")] = None
    # Only while it has waned: the plus that was bought, and the level that its power is down to.
    full_plus: Annotated[int | None, Field(bookkeeping=True)] = None
    held_at: Annotated[int | None, Field(secret=True, bookkeeping=True)] = None

    @property
    def source(self) -> EffectSource | None:
        return self.origin

    @property
    def has_begun(self) -> bool:
        return self.will_last is None

    def title(self, tx: Transaction) -> str:
        return self.name

    def amount(self, tx: Transaction) -> int:
        return self.plus

    def ending(self, tx: Transaction) -> Command:
        return EndEffect(effect=self.id)

    def answers_to(self, name: str, boosts: Boost) -> bool:
        is_named = folded(name) in (self.id, folded(self.name))
        return is_named and self.boosts is boosts and self.has_begun

    def count_in(self, tx: Transaction, attempt: Attempt) -> None:
        chosen, sources = PowerChoices.of(attempt.command).effects, attempt.sources
        is_chosen = any(self.answers_to(name, Boost.ROLLS) for name in chosen)
        # A hung condition raises whatever has its name, be that on the sheet or hung as well.
        raises = any(self.answers_to(source.name, Boost.CONDITION) for source in sources)
        if (is_chosen or raises) and all(source.id != self.id for source in sources):
            attempt.add(f"{self.name} (hung)", self.plus)

    def keep_in_step(self, tx: Transaction) -> None:
        """It wanes in proportion to its power, rounding half up, and never waxes past what was bought."""
        origin = self.origin
        if not (origin and (used_at := origin.level)):
            return
        levels = (level for hold in tx.handlers(holding_down) for level in hold(tx, origin))
        held_at = min((level for level in levels if level < used_at), default=None)
        if held_at == self.held_at:
            return
        full = self.plus if self.full_plus is None else self.full_plus
        plus = full if held_at is None else (2 * full * held_at + used_at) // (2 * used_at)
        tx.put(
            replace(self, plus=plus, full_plus=None if held_at is None else full, held_at=held_at)
        )
        if plus != self.plus:
            tx.say(f"{whose(tx, self).name}'s {self.name} is now +{plus}.", tx.audience_of(self))

    def later(self, seconds: int) -> Self:
        return replace(super().later(seconds), started=self.started + seconds)

    def fall_due(self, tx: Transaction) -> None:
        if self.will_last is None:
            self.end(tx, "wears off")
            return
        due = now(tx) + head_start(tx, self.character) + self.will_last
        tx.put(replace(self, started=now(tx), due=due, will_last=None))
        bearer = whose(tx, self)
        tx.say(f"{bearer.name}'s {self.name} takes hold.", bearer.readers)


def _called(tx: Transaction, character: Character, name: str, boosts: Boost) -> list[HungEffect]:
    return [each for each in tx.all(HungEffect, character.id) if each.answers_to(name, boosts)]


def effect_id(tx: Transaction, character: Character, reference: Reference) -> str | None:
    return only_id(_called(tx, character, reference.value, Boost.ROLLS))


def from_hung_effects(tx: Transaction, character: Character, quantity: Derived) -> Iterable[Line]:
    for effect in tx.all(HungEffect, character.id):
        if effect.boosts is Boost(quantity) and effect.has_begun:
            yield Line(label=effect.name, value=effect.plus)


def condition_as_source(tx: Transaction, character: Character, name: str) -> Source | None:
    for effect in _called(tx, character, name, Boost.CONDITION):
        return Source(id=effect.id, name=effect.name, level=effect.plus, grade=effect.grade)
    return None


def check_chosen_effects(tx: Transaction, attempt: Attempt) -> None:
    character = attempt.character
    for name in PowerChoices.of(attempt.command).effects:
        if not _called(tx, character, name, Boost.ROLLS):
            message = (
                f"{character.name} has no such hung effect on rolls. "
                "It may have worn off, or not yet taken hold."
            )
            raise Refusal(message, Code.NOT_FOUND, field="effects")


def hang_an_effect(tx: Transaction, attempt: Attempt) -> None:
    hang = PowerChoices.of(attempt.command).hang
    if hang is None:
        return
    bearer = tx.get(Character, hang.on or attempt.character.id, "hang.on")
    if len(tx.all(HungEffect, bearer.id)) >= MOST_EFFECTS:
        raise Refusal(f"{bearer.name} already has {MOST_EFFECTS} hung effects.", Code.TOO_LARGE)
    upkeep = "its rite" if step_of(tx, attempt) else _upkeep(tx, attempt, hang).name
    attempt.remarks.append(f"Hanging {hang.name}, kept up by {upkeep}.")


def plan_the_hanging(tx: Transaction, attempt: Attempt) -> None:
    """After the dice, since its power's delay may be rolled."""
    choices, use = PowerChoices.of(attempt.command), leading_use(attempt)
    if choices.hang is None:
        return
    origin = None
    if use:
        origin = EffectSource(
            user=use.user.id,
            ability=use.ability.id,
            roll=tx.seq,
            needs_upkeep=use.needs_upkeep,
            level=use.level,
        )
    hanging = Hanging(
        hang=replace(choices.hang, on=choices.hang.on or attempt.character.id),
        at=now(tx) + (use.delay if use else 0),
        wanted=choices.hp_wanted,
        is_supernatural=style_of(attempt.used) is not None,
        origin=origin,
        is_delayed=bool(use and use.delay),
        head_start=head_start(tx, choices.hang.on or attempt.character.id),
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
    origin: EffectSource | None = None
    is_delayed: bool = False
    head_start: int = 0

    def summary(self, tx: Transaction, rolled: Rolled) -> str | None:
        effect, hp = self._bought(tx, rolled), self.hp(rolled.verdict)
        if hp and self._ends <= now(tx):
            return f"{self.hang.name} is hung, but its time is already up."
        if effect is None:
            return f"{self.hang.name} does not take hold."
        return f"{self._described(effect)}, hung with {hp} HP."

    def apply(self, tx: Transaction, rolled: Rolled) -> None:
        tx.say(self.summary(tx, rolled) or "", rolled.audience)
        effect = self._bought(tx, rolled)
        if effect and (bearer := whose(tx, tx.put(effect))).id != rolled.character.id:
            tx.say(f"{bearer.name} now has {self._described(effect)}.", bearer.readers)

    @property
    def _ends(self) -> int:
        return self.at + (0 if self.is_delayed else self.head_start) + self.hang.lasts

    def _described(self, effect: HungEffect) -> str:
        on = {Boost.ROLLS: "on rolls", Boost.CONDITION: "as a condition"}
        what = on.get(effect.boosts, f"to {effect.boosts.label}")
        later = "" if effect.has_begun else ", after a delay"
        return f"{effect.name}: +{effect.plus} {what} for {span(self.hang.lasts)}{later}"

    def _bought(self, tx: Transaction, rolled: Rolled) -> HungEffect | None:
        hang, verdict = self.hang, rolled.verdict
        hp, bearer = self.hp(verdict), tx.find(Character, hang.on)
        plus = plus_for(pips_for(hp, hang.grade))
        whole = plus
        if verdict.effect is not None:
            whole = plus_for(pips_for(max(0, hp + verdict.effect - verdict.result), hang.grade))
        waits = self.is_delayed and self.at > now(tx)
        if bearer is None or not max(plus, whole) or self._ends <= now(tx):
            return None
        return HungEffect(
            character=bearer.id,
            name=hang.name,
            plus=plus,
            boosts=hang.boosts,
            grade=hang.grade,
            started=self.at,
            due=self.at if waits else self._ends,
            will_last=hang.lasts if waits else None,
            origin=self.origin,
            is_supernatural=self.is_supernatural,
            whole=whole if whole > plus else None,
        )


class EndEffect(Command, tag="effect.end"):
    """Lets a hung effect go before its time."""

    who = Who.SEATED

    effect: EffectId

    def run(self, tx: Transaction) -> None:
        effect = tx.get(HungEffect, self.effect, "effect")
        controlled(tx, effect.character, "effect")
        effect.end(tx, "is ended")


class GrantWholeEffect(Command, tag="effect.whole"):
    """Buys a lasting spell with its whole effect, the world's bonus included, and not just its result."""

    effect: EffectId

    def run(self, tx: Transaction) -> None:
        effect = tx.get(HungEffect, self.effect, "effect")
        if effect.whole is None:
            raise Refusal(f"{effect.name} has no more effect to grant.", field="effect")
        tx.put(replace(effect, plus=effect.whole, whole=None, full_plus=None, held_at=None))
        character = whose(tx, effect)
        news = f"{character.name}'s {effect.name} has its whole effect: +{effect.whole}."
        tx.say(news, character.readers)
