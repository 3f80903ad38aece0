"""The GM's rulings on an unexpected result. They belong to the d10, so every table has them."""

from typing import Annotated

from rollwire_rules.borigon.checks import Grade
from rollwire_rules.borigon.history.gaining import grant_ability, grant_level
from rollwire_rules.borigon.items.carrying import ItemName, RemoveItem
from rollwire_rules.borigon.powers.detriments import MOST_PIPS, Pool, change_detriment
from rollwire_rules.borigon.skills.derived import change_damage
from rollwire_rules.borigon.skills.inventing import with_its_kind
from rollwire_rules.borigon.unexpected.delays import start_later
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.records import GM, Game
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.counters import ChangeCounters
from rollwire_rules.shapes import Field, Name, Seconds, Sentence
from rollwire_rules.table.abilities import (
    AbilityName,
    Attribute,
    Identity,
    ability_named,
    check_abilities,
)
from rollwire_rules.table.characters import CharacterId, controlled
from rollwire_rules.table.clock import AdvanceClock
from rollwire_rules.table.undo import Seq

Says = Annotated[Sentence, Field(label="What happens")]


class Fortune(Command, tag="unexpected.fortune"):
    """Rules on a miracle or a favorable result: a free level, a free new ability, or just words."""

    character: CharacterId
    says: Says = ""
    raises: Annotated[AbilityName | None, Field(label="A free level in")] = None
    gains: Annotated[Name | None, Field(label="A new ability called")] = None
    basis: Annotated[Attribute | None, Field(label="Based on")] = None
    grade: Grade = Grade.BASIC

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        tx.say(f"Fortune favors {character.name}. {self.says}".strip(), character.readers)
        if self.raises:
            grant_level(tx, ability_named(tx, character, self.raises, "raises"))
        if self.gains:
            basis = (self.basis,) if self.basis else ()
            new = with_its_kind(Identity(name=self.gains, grade=self.grade, basis=basis))
            check_abilities(tx, character, [grant_ability(tx, character, new)])


class Accident(Command, tag="unexpected.accident"):
    """Rules on a mishap or a disaster. `harm` is damage, or injury where Borigon is not played."""

    character: CharacterId
    says: Says = ""
    harm: Annotated[int, Field(min=0, max=1000, label="Damage or injury")] = 0
    breaks: Annotated[ItemName | None, Field(label="An item is lost")] = None

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        tx.say(f"{character.name} has an accident. {self.says}".strip(), character.readers)
        if self.harm and tx.plays(Game.BORIGON):
            change_damage(tx, character, self.harm)
        elif self.harm:
            ChangeCounters(character=character.id, injury=self.harm).run(tx)
        if self.breaks:
            RemoveItem(character=character.id, item=self.breaks).run(tx)


class Effort(Command, tag="unexpected.effort"):
    """Lets multiplied effort stand, or waives it. `pips` are added to the pool, or taken off it."""

    character: CharacterId
    pool: Pool | None = None
    pips: Annotated[int, Field(min=-MOST_PIPS, max=MOST_PIPS)] = 0
    seconds: Seconds = 0
    # The roll that took that much longer.
    roll: Seq | None = None
    waived: bool = False
    # After secret dice, a ruling that changes nothing is told to nobody else.
    quietly: bool = False

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        ruling = "is waived" if self.waived else "stands"
        to = GM if self.quietly and not (self.pips or self.seconds) else character.readers
        tx.say(f"{character.name}'s extra effort {ruling}.", to)
        if self.pool:
            change_detriment(tx, character, self.pool, self.pips, "by the GM's ruling", to)
        if self.seconds and self.roll:
            start_later(tx, self.roll, self.seconds)
        if self.seconds:
            AdvanceClock(seconds=self.seconds).run(tx)
