"""A declaration in words: what is to be rolled, at whom, and whether in private."""

from rollwire_rules.d10.fights.order import Declaration
from rollwire_rules.d10.fights.showing import known_name
from rollwire_rules.d10.rolling.choices import RollChoices
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.records import GM, Audience
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import restore
from rollwire_rules.table.characters import Character
from rollwire_rules.table.visibility import PRIVACY
from rollwire_rules.words import listed


def declared_in_words(tx: Transaction, declared: Declaration, reader: Audience) -> str:
    """Such as "Sword against Ogre (private)". Only the GM reads of a target that is not shown."""
    roll = restore(Command, declared.command)
    if not isinstance(roll, RollChoices):
        return declared.label
    words = declared.label
    targets = (_name(tx, target, reader) for target in dict.fromkeys(roll.targets))
    if names := [name for name in targets if name]:
        words += f" {'on' if roll.harmless else 'against'} {listed(names)}"
    privacy = PRIVACY[roll.visibility]
    return f"{words} ({privacy})" if privacy else words


def _name(tx: Transaction, target: str, reader: Audience) -> str | None:
    character = tx.find(Character, target) if reader == GM else None
    return character.name if character else known_name(tx, target)
