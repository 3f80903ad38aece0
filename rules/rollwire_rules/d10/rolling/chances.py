"""The chance that a sheet shows beside each ability."""

from contextlib import suppress
from typing import Annotated

from rollwire_rules.d10.abilities import AbilityName
from rollwire_rules.d10.checks import Outcome
from rollwire_rules.d10.rolling.asked import as_an_answer
from rollwire_rules.d10.rolling.choices import RollChoices
from rollwire_rules.d10.rolling.roll import odds_of, prepare
from rollwire_rules.engine.commands import Question, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field, Shape
from rollwire_rules.table.characters import CharacterId, controlled

# A long sheet is shown a page at a time, so no question holds the table up.
MOST_AT_ONCE = 70


class Chances(Shape):
    # By the name or id that was given. One that cannot be rolled by itself now is left out.
    chances: dict[str, float]


class AskChances(Question, tag="roll.chances"):
    """Each ability's chance of a full success if it were rolled now, with nothing else chosen."""

    who = Who.SEATED

    character: CharacterId
    abilities: Annotated[tuple[AbilityName, ...], Field(max=MOST_AT_ONCE)]

    def answer(self, tx: Transaction) -> Chances:
        character = controlled(tx, self.character)
        chances = {}
        for ability in self.abilities:
            roll = RollChoices(character=character.id, primary=ability)
            with suppress(Refusal):
                attempt = prepare(tx, as_an_answer(tx, character, roll), character)
                chances[ability] = odds_of(tx, attempt, None)[Outcome.SUCCESS]
        return Chances(chances=chances)
