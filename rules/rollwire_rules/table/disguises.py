"""A secret character under a false name and face.

The character really is renamed, and its true self is kept where only the GM sees it. So no card,
sentence or token can give that away, and no other rule needs to know of disguises.
"""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.records import EVERYONE, GM
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Name
from rollwire_rules.table.characters import Character, CharacterId
from rollwire_rules.table.looks import Look, is_being_shown, looking_like, show_look
from rollwire_rules.table.numbering import differ_only_in_number, unused_names
from rollwire_rules.words import folded


class Disguise(Look, tag="disguise"):
    """What the disguise hides."""

    is_bookkeeping = True

    true_name: Name


def disguise_of(tx: Transaction, character: Character) -> Disguise | None:
    return next(iter(tx.all(Disguise, character.id)), None)


def true_self(tx: Transaction, character: Character) -> Character:
    if not (disguise := disguise_of(tx, character)):
        return character
    return looking_like(disguise, replace(character, name=disguise.true_name))


def names_in_use(tx: Transaction) -> set[str]:
    """Folded. A true name stays reserved, since its owner may be unmasked."""
    worn = (each.name for each in tx.all(Character))
    hidden = (each.true_name for each in tx.all(Disguise))
    return set(map(folded, (*worn, *hidden)))


class DisguiseCharacter(Command, tag="character.disguise"):
    """Gives a secret character a false name and the plain face of a foe, until it is unmasked.

    A name that is taken gets a number. Its true name ends the disguise, as `character.unmask` does.
    """

    character: CharacterId
    name: Annotated[Name, Field(label="The players know it as")]

    def run(self, tx: Transaction) -> None:
        old = tx.get(Character, self.character, "character")
        if old.owner:
            message = f"{old.name} is a player's character, whose sheet everyone can read."
            raise Refusal(message, Code.INVALID, field="character")
        if differ_only_in_number(self.name, old.name):
            raise Refusal(f"{old.name} goes by that name already.", Code.CONFLICT, field="name")
        hidden = true_self(tx, old)
        if differ_only_in_number(self.name, hidden.name):
            _unmask(tx, old)
            return
        (name,) = unused_names(self.name, 1, names_in_use(tx))
        new = replace(old, name=name)
        if not disguise_of(tx, old):
            new = looking_like(Character(name=name), new)
            tx.put(looking_like(old, Disguise(character=old.id, true_name=old.name)))
        _become(tx, new)
        tx.say(f"{hidden.name} is disguised as {name}.", GM)


class Unmask(Command, tag="character.unmask"):
    """Gives a disguised character its true name and face. The players are told, if it is shown."""

    character: CharacterId

    def run(self, tx: Transaction) -> None:
        _unmask(tx, tx.get(Character, self.character, "character"))


def _unmask(tx: Transaction, masked: Character) -> None:
    if not (disguise := disguise_of(tx, masked)):
        raise Refusal(f"{masked.name} is not in disguise.", Code.CONFLICT, field="character")
    _become(tx, true_self(tx, masked))
    tx.remove(disguise)
    audience = EVERYONE if is_being_shown(tx, masked) else masked.readers
    tx.say(f"{masked.name} is really {disguise.true_name}.", audience)


def _become(tx: Transaction, character: Character) -> None:
    """A face that was shown earlier is dropped, or it would stand beside the new name."""
    tx.put(character)
    show_look(tx, character, shown=is_being_shown(tx, character))
