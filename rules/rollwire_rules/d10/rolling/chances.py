"""What a sheet shows of rolls not yet made: chances, what helpers would add, and costs."""

from contextlib import suppress
from typing import Annotated, NamedTuple

from rollwire_rules.d10.abilities import AbilityName
from rollwire_rules.d10.checks import Outcome
from rollwire_rules.d10.fights.slow_actions import would_only_begin
from rollwire_rules.d10.rolling.asked import as_an_answer
from rollwire_rules.d10.rolling.attempt import Attempt, source_named
from rollwire_rules.d10.rolling.choices import RollChoices
from rollwire_rules.d10.rolling.foresight import count_as_when_ready
from rollwire_rules.d10.rolling.roll import Roll, odds_of, prepare
from rollwire_rules.engine.commands import Question, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Shape
from rollwire_rules.table.characters import Character, CharacterId, controlled
from rollwire_rules.table.pending import resuming

# A long sheet is shown a page at a time, so no question holds the table up.
MOST_AT_ONCE = 70


class Chances(Shape):
    # By the name or id that was given. One that cannot be rolled by itself now is left out.
    chances: dict[str, float]


class AskChances(Question, tag="roll.chances"):
    """Each ability's chance of a full success if it were rolled or begun now, with nothing else chosen."""

    who = Who.SEATED

    character: CharacterId
    abilities: Annotated[tuple[AbilityName, ...], Field(max=MOST_AT_ONCE)]

    def answer(self, tx: Transaction) -> Chances:
        character = controlled(tx, self.character)
        chances = {}
        for ability in self.abilities:
            roll = Roll(character=character.id, primary=ability)
            with suppress(Refusal):
                attempt = prepare(tx, as_an_answer(tx, character, roll), character)
                count_as_when_ready(tx, attempt, prepare)
                chances[ability] = odds_of(tx, attempt, None)[Outcome.SUCCESS]
        return Chances(chances=chances)


class Helpers(Shape):
    # By the name or id that was given. One that cannot help now is left out.
    adds: dict[str, int]


class AskHelpers(Question, tag="roll.helpers"):
    """What each ability would add now as a helper to `primary` and `beside`, less any further penalty."""

    who = Who.SEATED

    character: CharacterId
    primary: AbilityName
    # A helper that is picked already. Only the worse of two penalties counts, so it matters.
    beside: AbilityName | None = None
    abilities: Annotated[tuple[AbilityName, ...], Field(max=MOST_AT_ONCE)]

    def answer(self, tx: Transaction) -> Helpers:
        character = controlled(tx, self.character)
        unhelped = None
        with suppress(Refusal):
            unhelped = prepare(tx, self._roll_with(), character)
        adds = {}
        for ability in self.abilities:
            with suppress(Refusal):
                adds[ability] = self._added_by(tx, character, ability, unhelped)
        return Helpers(adds=adds)

    def _roll_with(self, *helpers: str) -> RollChoices:
        picked = (self.beside,) if self.beside else ()
        return RollChoices(
            character=self.character, primary=self.primary, helpers=(*helpers, *picked)
        )

    def _added_by(
        self, tx: Transaction, character: Character, ability: str, unhelped: Attempt | None
    ) -> int:
        try:
            helped = prepare(tx, self._roll_with(ability), character)
        except Refusal as refusal:
            if "helpers" in (refusal.fields or ()):
                raise
            # The primary may only lack a choice, which says nothing against this helper.
            return source_named(tx, character, ability, "helpers").level
        return helped.helpers[0].level + _open_lines(helped) - _open_lines(unhelped or helped)


def _open_lines(attempt: Attempt) -> int:
    return sum(line.value for line in attempt.lines if not line.hidden)


class Costs(Shape):
    # For each roll in turn, as in its preview. One that would be refused has none.
    costs: tuple[tuple[str, ...], ...]
    refused: tuple[bool, ...]
    # It is slow, so sending it would only begin it.
    begins: tuple[bool, ...]


class AskCosts(Question, tag="roll.costs"):
    """What each of these `roll` commands would take if it were sent now."""

    who = Who.SEATED

    character: CharacterId
    rolls: Annotated[tuple[Roll, ...], Field(max=MOST_AT_ONCE)]

    def answer(self, tx: Transaction) -> Costs:
        character = controlled(tx, self.character)
        if any(roll.character != character.id for roll in self.rolls):
            raise Refusal("Every roll must be this character's.", Code.INVALID, field="rolls")
        prices = [_price(tx, character, roll) for roll in self.rolls]
        return Costs(
            costs=tuple(each.costs if each else () for each in prices),
            refused=tuple(each is None for each in prices),
            begins=tuple(each is not None and each.begins for each in prices),
        )


class _Price(NamedTuple):
    costs: tuple[str, ...]
    begins: bool


def _price(tx: Transaction, character: Character, roll: Roll) -> _Price | None:
    before = tx.bookmark()
    try:
        # Sending a begun roll again carries it out, if it is ready.
        tx = resuming(tx, roll, character)
        attempt = prepare(tx, as_an_answer(tx, character, roll), character)
        begins = not tx.authority.waited and would_only_begin(tx, attempt)
        return _Price(tuple(attempt.prices), begins)
    except Refusal:
        return None
    finally:
        tx.roll_back(before)
