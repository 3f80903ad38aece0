"""Changing how a character looks, and showing the players a secret one's face."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, TypeVar

from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.records import EVERYONE, Audience, Record, Seat
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.engine.visibility import may_see
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import Character, CharacterId, CharacterRecord, controlled
from rollwire_rules.table.emblems import FOE_COLOUR, FOE_EMBLEM, Colour, Emblem


class Look(Record):
    character: str
    colour: Colour = FOE_COLOUR
    emblem: Emblem = FOE_EMBLEM
    portrait: str | None = None


class ShownLook(Look, tag="shown_look"):
    """A copy of a character's look for those who may not read its sheet."""

    is_bookkeeping = True

    # As in `Acquaintance`.
    since: int = 0

    def audience(self, table: Table) -> Audience:
        return EVERYONE


class Acquaintance(CharacterRecord, tag="acquaintance"):
    """The players have met this secret character, and would know it again.

    Renamed out of their sight, it comes back as someone new. What they kept of it from before
    `since`, such as a card or a target, must then not lead them to its new name or face.
    """

    is_bookkeeping = True

    # The entry in which they met it.
    since: int = 0


# Whether the players are being shown a secret character. Its `ShownLook` outlasts that, for old cards.
being_shown: Hook[Callable[[Transaction, Character], bool]] = Hook()

Looker = TypeVar("Looker", bound=Character | Look)


def is_being_shown(tx: Transaction, character: Character) -> bool:
    return any(is_shown(tx, character) for is_shown in tx.handlers(being_shown))


def looking_like(model: Character | Look, record: Looker) -> Looker:
    return replace(record, colour=model.colour, emblem=model.emblem, portrait=model.portrait)


def show_look(tx: Transaction, character: Character, *, shown: bool) -> None:
    if not shown:
        tx.remove_whole(*tx.all(ShownLook, character.id))
        return
    met = tx.one(Acquaintance, character.id)
    if not met.since:
        met = tx.put(replace(met, since=tx.seq))
    tx.put(looking_like(character, replace(tx.one(ShownLook, character.id), since=met.since)))


def forget_if_unseen(tx: Transaction, renamed: Record) -> None:
    if isinstance(renamed, Character) and not is_being_shown(tx, renamed):
        tx.remove_whole(*tx.all(Acquaintance, renamed.id))


def sees_portrait(table: Table, seat: Seat, portrait: str) -> bool:
    looks: list[Character | ShownLook] = [*table.all(Character), *table.all(ShownLook)]
    return any(each.portrait == portrait and may_see(seat, each.audience(table)) for each in looks)


class ChangeLook(Command, tag="character.look"):
    """Changes a character's colour, emblem or portrait. What is left out stays as it is.

    `portrait` is an id from `POST /api/portraits`, or "" for none.
    """

    who = Who.SEATED

    character: CharacterId
    colour: Colour | None = None
    emblem: Emblem | None = None
    portrait: Annotated[str, Field(max=64)] | None = None

    def run(self, tx: Transaction) -> None:
        old = controlled(tx, self.character, in_play=False)
        new = replace(
            old,
            colour=self.colour or old.colour,
            emblem=self.emblem or old.emblem,
            portrait=old.portrait if self.portrait is None else self.portrait or None,
        )
        tx.put(new)
        if is_being_shown(tx, new):
            show_look(tx, new, shown=True)
        tx.say(f"{new.name} has a new look.", new.readers)
