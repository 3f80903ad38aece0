"""One list of all that lasts on a character, whichever game it comes from."""

from rollwire_rules.d10.lasting.effects import Lasting, lasting_on
from rollwire_rules.engine.commands import Question
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import JsonObject, Shape, plain
from rollwire_rules.table.characters import Character, CharacterId
from rollwire_rules.table.clock import now
from rollwire_rules.words import span


class LastingRow(Shape):
    id: str
    # The tag of its record.
    kind: str
    # Absent for one on the whole scene.
    character: str | None = None
    name: str
    amount: int | None = None
    # Game seconds. One that is delayed has only `starts_in`.
    left: int | None = None
    starts_in: int | None = None
    # Its end, or its start, in words.
    until: str
    # The command with which the asker can end it.
    end: JsonObject | None = None


class LastingRows(Shape):
    effects: tuple[LastingRow, ...]


def row_for(tx: Transaction, effect: Lasting) -> LastingRow:
    seconds = None if effect.due is None else effect.due - now(tx)
    until = effect.until(tx) or (
        "until it is ended" if seconds is None else f"{span(seconds, most_units=2)} left"
    )
    bearer = tx.find(Character, effect.character)
    controls = tx.seat.is_gm or (bearer is not None and bearer.owner == tx.seat.id)
    ending = effect.ending(tx) if controls else None
    return LastingRow(
        id=effect.id,
        kind=effect.tag,
        character=effect.character,
        name=effect.title(tx),
        amount=effect.amount(tx),
        left=seconds if effect.has_begun else None,
        starts_in=None if effect.has_begun else seconds,
        until=until if effect.has_begun else f"starts in {span(seconds or 0)}",
        end=plain(ending) if ending and tx.seat.role in ending.who.value else None,
    )


class ListLasting(Question, tag="lasting.list"):
    """The modifiers, hung effects, gifts in effect and conditions on a character, with the time left.

    It includes those on the whole scene. With no `character`, it lists everyone's.
    """

    character: CharacterId | None = None

    def answer(self, tx: Transaction) -> LastingRows:
        effects = list(lasting_on(tx))
        if self.character:
            bearers = (None, tx.get(Character, self.character, "character").id)
            effects = [each for each in effects if each.character in bearers]
        return LastingRows(effects=tuple(row_for(tx, each) for each in effects))
