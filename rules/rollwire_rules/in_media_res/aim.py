"""Whom a use of a gift was on, which tells two uses in effect apart."""

from rollwire_rules.d10.fights.showing import known_name
from rollwire_rules.engine.records import EVERYONE, GM, Audience
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import Character
from rollwire_rules.words import listed


class Aim(Shape):
    targets: tuple[str, ...]
    # The roll's entry.
    seq: int
    # Who saw the roll.
    told: Audience
    # A secret character's public roll is `told` only to the GM, but its targets know of it.
    was_public: bool = False

    def is_known_to_be_on(self, character: str, reader: Audience) -> bool:
        return character in self.targets and (reader == GM or self.told in (EVERYONE, reader))

    def words(self, tx: Transaction, reader: Audience) -> str:
        """Such as " on Raider 2", with only those whom the reader may know of."""
        if reader == GM:
            found = (tx.find(Character, target) for target in self.targets)
            names = [each.name for each in found if each]
        elif self.told in (EVERYONE, reader):
            names = [name for each in self.targets if (name := known_name(tx, each, self.seq))]
        else:
            names = []
        return f" on {listed(names)}" if names else ""
