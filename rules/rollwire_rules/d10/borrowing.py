"""The abilities of others that a character can use just now, such as those of a lent prop."""

from collections.abc import Callable, Iterable

from rollwire_rules.d10.abilities import Ability
from rollwire_rules.engine.commands import Question, Who
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import Character, CharacterIds

lent_to: Hook[Callable[[Transaction, Character], Iterable[Ability]]] = Hook()


def borrowed(tx: Transaction, character: Character) -> list[Ability]:
    return [ability for lend in tx.handlers(lent_to) for ability in lend(tx, character)]


class BorrowedAbilities(Shape):
    names: tuple[str, ...]


class ListBorrowed(Question, tag="ability.borrowed"):
    """The abilities that any of these characters have borrowed, which a request can suggest."""

    who = Who.GM

    characters: CharacterIds

    def answer(self, tx: Transaction) -> BorrowedAbilities:
        found = filter(None, (tx.find(Character, each) for each in self.characters))
        names = {each.name for one in found for each in borrowed(tx, one) if tx.sees(each)}
        return BorrowedAbilities(names=tuple(sorted(names)))
