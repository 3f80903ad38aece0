"""The conditions that the GM sets for the table, and what options that depend on one have in common."""

from dataclasses import field, replace
from enum import StrEnum
from fractions import Fraction

from rollwire_rules.d10.using import Obstacle
from rollwire_rules.engine.commands import Command, Question, Who
from rollwire_rules.engine.records import EVERYONE, GM, PublicRecord, Record
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.effects import Effect
from rollwire_rules.in_media_res.house import OptionRules
from rollwire_rules.in_media_res.option import Option
from rollwire_rules.in_media_res.status import Status
from rollwire_rules.in_media_res.usable import UsableAbility, usable_with
from rollwire_rules.in_media_res.use import Use
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Name, Shape
from rollwire_rules.words import folded

MOST_CONDITIONS = 100


class Moon(StrEnum):
    NEW = "new"
    CRESCENT = "crescent"
    HALF = "half"
    GIBBOUS = "gibbous"
    FULL = "full"

    def strength(self, rules: OptionRules) -> Fraction:
        twelfths = (0, rules.crescent_moon, rules.half_moon, rules.gibbous_moon, 12)
        return Fraction(twelfths[list(Moon).index(self)], 12)


class Surroundings(PublicRecord, tag="surroundings"):
    moon: Moon = Moon.FULL
    # By folded name. A condition that is not here is left to the player's word.
    conditions: dict[str, bool] = field(default_factory=dict)


class SecretConditions(Record, tag="secret_conditions"):
    """Those that only secret sheets depend on. Their names alone would give those sheets away."""

    conditions: dict[str, bool] = field(default_factory=dict)


def condition_holds(tx: Transaction, name: str) -> bool | None:
    """What the GM has said, if anything. It binds a hero too, who came to need it after it was set."""
    secret = tx.unfiltered_reader.one(SecretConditions)
    return (tx.one(Surroundings).conditions | secret.conditions).get(folded(name))


class Conditional(Option):
    """An option that needs something to be so, or not to be."""

    repeats = True

    @property
    def watches(self) -> str | None:
        need = self.need()
        return need[0] if need else None

    def need(self) -> tuple[str, bool] | None:
        """The condition's name, and whether it must hold."""
        return None

    def _wanted(self, usable: UsableAbility) -> tuple[str, bool | None]:
        """The need in words, and whether it is met if the GM has said."""
        name, wanted = self.need() or ("", True)
        holds = condition_holds(usable.tx, name)
        words = f"needs {name}" if wanted else f"needs a target free of {name}"
        return words, None if holds is None else holds == wanted

    def obstacle(self, usable: UsableAbility) -> Obstacle | None:
        words, met = self._wanted(usable)
        if met is False:
            return Obstacle(why=f"it {words}")
        confirmed = usable.choices.confirmed
        must_confirm = usable.rules.must_confirm and not usable.tx.authority.approved
        if self.need() and not met and (confirmed is False or (must_confirm and not confirmed)):
            why = f"{usable.ability.name} {words}. Confirm that its requirements are met."
            return Obstacle(why=why, choice="confirmed")
        return None

    def lapse(self, usable: UsableAbility, effect: Effect | None) -> str | None:
        words, met = self._wanted(usable)
        return f"it {words}" if met is False else None

    def report(self, usable: UsableAbility, status: Status) -> None:
        words, met = self._wanted(usable)
        if self.need() and met is None:
            status.facts.append(words)
            status.choices.append("confirmed")

    def prepare(self, use: Use) -> None:
        words, met = self._wanted(use)
        if self.need() and not met:
            use.remark(f"It {words}: {'confirmed' if use.choices.confirmed else 'not confirmed'}")


class Conditions(Shape):
    names: tuple[str, ...]
    follows_the_moon: bool


class AskConditions(Question, tag="surroundings.wanted"):
    """The conditions that the table's abilities depend on, and those that are set."""

    who = Who.GM

    def answer(self, tx: Transaction) -> Conditions:
        options = [each for usable in usable_with(tx, Option) for each in usable.options]
        names = {folded(name) for option in options if (name := option.watches)}
        names.update(tx.one(Surroundings).conditions, tx.one(SecretConditions).conditions)
        return Conditions(
            names=tuple(sorted(names)),
            follows_the_moon=any(option.follows_the_moon for option in options),
        )


class SetMoon(Command, tag="surroundings.moon"):
    """Sets the moon's phase, which scales the abilities that follow it."""

    moon: Moon

    def run(self, tx: Transaction) -> None:
        tx.put(replace(tx.one(Surroundings), moon=self.moon))
        tx.say(f"The moon is {self.moon}.", EVERYONE)


class SetCondition(Command, tag="surroundings.set"):
    """Says whether a condition or an element is there. With no `holds`, it is left to the players."""

    condition: Name
    holds: bool | None = None

    def run(self, tx: Transaction) -> None:
        name = folded(self.condition)
        is_secret = _is_a_secret(tx, name)
        public, secret = tx.one(Surroundings), tx.one(SecretConditions)
        count = 0
        for old, is_its_place in ((public, not is_secret), (secret, is_secret)):
            conditions = {other: holds for other, holds in old.conditions.items() if other != name}
            if is_its_place and self.holds is not None:
                conditions[name] = self.holds
            count += len(conditions)
            if conditions != old.conditions:
                tx.put(replace(old, conditions=conditions))
        if count > MOST_CONDITIONS:
            raise Refusal(f"A table has at most {MOST_CONDITIONS} conditions.", Code.TOO_LARGE)
        state = {True: "holds", False: "does not hold", None: "is left to the players"}[self.holds]
        tx.say(f"The condition “{self.condition}” {state}.", GM if is_secret else EVERYONE)


def _is_a_secret(tx: Transaction, name: str) -> bool:
    """Whether only secret sheets depend on it. One that outlives those sheets stays a secret."""
    audiences = {
        tx.audience_of(usable.ability)
        for usable in usable_with(tx, Option)
        if any(folded(option.watches or "") == name for option in usable.options)
    }
    return EVERYONE not in audiences if audiences else name in tx.one(SecretConditions).conditions
