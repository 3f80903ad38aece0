"""The GM's queue. Whatever awaits a ruling is a stored command, which the GM runs or declines."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Annotated, Self

from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import EVERYONE, GM, Audience, Record
from rollwire_rules.engine.rule_sets import Rulebook
from rollwire_rules.engine.table import ANY_CHARACTER, Table
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, JsonObject, Shape, plain, restore
from rollwire_rules.table.characters import Character
from rollwire_rules.table.differences import DIFFERENCES
from rollwire_rules.table.references import references_in, resolved, with_new_names
from rollwire_rules.table.trials import try_out

WAITING = FactKey("waiting", str)

MOST_WAITING_FOR_A_SEAT = 100
RULINGS_IN_A_SNAPSHOT = 50

QueueItemId = Annotated[str, Field(max=100, refers="waiting")]
ReturnedId = Annotated[str, Field(max=100, refers="returned")]
# By id, what the things that it speaks of were called when it was worded.
NamesThen = Annotated[dict[str, str] | None, Field(secret=True)]


class LiveRuling(Command):
    """The first choice of a ruling whose subject can change or go while it waits."""

    def detail_now(self, tx: Transaction, reword: Callable[[str], str]) -> str | None:
        """None leaves the item's own. `reword` puts today's names in words that were stored."""
        raise TypeError(f"{type(self).__name__} does not say what it would do now.")


class Choice(Shape):
    label: str
    command: JsonObject


class QueueItem(Record, tag="waiting"):
    """A player's proposal, or with no `asker` a ruling that the rules want from the GM."""

    is_bookkeeping = True

    title: str
    detail: str = ""
    choices: Annotated[tuple[Choice, ...], Field(secret=True)] = ()
    # The player who asked, and who may see that it waits. With none, only the GM knows of it.
    asker: str | None = None
    # Run when it is dismissed, withdrawn or discarded.
    on_decline: Annotated[JsonObject | None, Field(secret=True)] = None
    about: Annotated[tuple[str, ...], Field(secret=True)] = ()
    # Its command has already taken its game time.
    waited: Annotated[bool, Field(secret=True)] = False
    # What it would have cost when it was asked for.
    price: Annotated[int | None, Field(secret=True)] = None
    names: NamesThen = None

    @classmethod
    def for_a_snapshot(cls, records: Sequence[Self]) -> Sequence[Self]:
        rulings = [item for item in records if not item.asker]
        return [*(item for item in records if item.asker), *rulings[-RULINGS_IN_A_SNAPSHOT:]]

    def audience(self, table: Table) -> Audience:
        return self.asker or GM

    def needs(self) -> tuple[str | None, ...]:
        # A proposal outlives its subject, so that its author is told what became of it.
        return (self.character, *(() if self.asker else self.about))

    @property
    def command(self) -> JsonObject:
        return self.choices[0].command


class Returned(Record, tag="returned"):
    """A declined proposal, back with its author."""

    is_bookkeeping = True

    character: str
    title: str
    reason: str
    command: JsonObject
    asker: str
    on_decline: JsonObject | None = None
    about: Annotated[tuple[str, ...], Field(secret=True)] = ()
    waited: Annotated[bool, Field(secret=True)] = False
    names: NamesThen = None

    def audience(self, table: Table) -> Audience:
        return self.asker


def choice(label: str, command: Command) -> Choice:
    return Choice(label=label, command=plain(command))


def proposals(tx: Transaction, character: str = ANY_CHARACTER) -> list[QueueItem | Returned]:
    """Those that wait, and those that came back."""
    waiting = (item for item in tx.all(QueueItem, character) if item.asker)
    return [*waiting, *tx.all(Returned, character)]


def put_in_queue(tx: Transaction, item: QueueItem) -> QueueItem:
    """Notes the names in its words, so that `reworded` can follow a rename."""
    if item.asker:
        ids = [*item.about, *references_in(restore(Command, item.command))]
        records = [tx.find(Record, str(each)) for each in ids]
    else:
        kinds = _named_kinds(tx.rulebook) if item.character else ()
        records = [record for kind in kinds for record in tx.all(kind, item.character)]
    detail = "" if item.asker else item.detail
    words = " ".join([item.title, detail, *(each.label for each in item.choices)])
    records.append(tx.find(Record, item.character))
    name_for = _naming(item)
    names = {each.id: name_for(each) for each in records if each}
    mentioned = {key: name for key, name in names.items() if name and name in words}
    return tx.put(replace(item, names=mentioned or None))


def _naming(item: QueueItem | Returned) -> Callable[[Record], str]:
    return (restore(Command, item.command) if item.asker else Command()).name_for


@cache
def _named_kinds(rulebook: Rulebook) -> list[type[Record]]:
    kinds = rulebook.records.values()
    return [kind for kind in kinds if hasattr(kind, "name") or "name" in kind.__dataclass_fields__]


def reworded(tx: Transaction, item: QueueItem | Returned, words: str) -> str:
    """An item's title or label, with today's names, as far as its author may know them.

    The record keeps the old ones, or a rename would stand in the way of amending its roll.
    """
    if not item.names:
        return words
    new_names, name_for = {}, _naming(item)
    for record_id, name in item.names.items():
        record = tx.find(Record, record_id)
        if record and (not item.asker or tx.audience_of(record) in (EVERYONE, item.asker)):
            new_names[name] = name_for(record) or name
    return with_new_names(words, new_names)


def ask_gm(
    tx: Transaction,
    command: Command,
    title: str,
    character: Character,
    *,
    detail: str = "",
    about: tuple[str, ...] = (),
    on_decline: Command | None = None,
) -> bool:
    """True if the command has been set aside for the GM's word: `if ask_gm(...): return`.

    It is tried first, as if approved, so check the sender's rights before this. Give it a title
    that stays true while it waits: no price and no balance.
    """
    if tx.authority.approved:
        if tx.actor.is_gm and not command.is_repeatable:
            _drop_twins(tx, command, character)
        return False
    asker, command = tx.actor.id, resolved(tx, character, command)
    for twin in proposals(tx, character.id):
        if (twin.asker, twin.command) != (asker, plain(command)):
            continue
        if isinstance(twin, Returned):
            tx.remove(twin)
        elif not command.is_repeatable:
            raise Refusal("That is with the GM already.", Code.CONFLICT)
    if sum(item.asker == asker for item in proposals(tx)) >= MOST_WAITING_FOR_A_SEAT:
        message = f"You already have {MOST_WAITING_FOR_A_SEAT} things waiting or declined."
        raise Refusal(message, Code.TOO_LARGE)
    trial = try_out(tx, command, replace(tx.authority, approved=True))
    waiting = QueueItem(
        character=character.id,
        title=title,
        detail=detail,
        choices=(choice("Accept", command),),
        asker=asker,
        on_decline=plain(on_decline),
        about=about,
        waited=tx.authority.waited,
        price=trial.price,
    )
    tx.show(WAITING, put_in_queue(tx, waiting).id, asker)
    # An entry never changes, so what it said of prices would go stale while this waits.
    if tx.previewing and trial.differences:
        tx.show(DIFFERENCES, trial.differences, asker)
    news = f"Waiting for the GM: {title}."
    for notice in (*trial.notices, "This goes to the GM first.") if tx.previewing else (news,):
        tx.say(notice, asker)
    return True


def _drop_twins(tx: Transaction, command: Command, character: Character) -> None:
    """The GM is doing directly what a player may have asked for."""
    for item in tx.all(QueueItem, character.id):
        is_alike = item.asker and item.command[Command.family] == command.tag
        if is_alike and item.command == plain(resolved(tx, character, command)):
            drop_as_settled(tx, item)


def take_from_the_queue(tx: Transaction, item_id: str) -> QueueItem | None:
    """The item that a ruling answers. If the GM gave it from the queue, it has gone already."""
    if item := tx.find(QueueItem, item_id):
        tx.remove(item)
        return item
    answered = tx.replaced_since().get(item_id)
    return answered if isinstance(answered, QueueItem) else None


def drop_as_settled(tx: Transaction, item: QueueItem) -> None:
    """For a proposal whose matter has been settled some other way."""
    tx.remove(item)
    tx.say(f"No longer waiting: {reworded(tx, item, item.title)}.", tx.audience_of(item))


def drop_waiting(tx: Transaction, character: Character, command_type: str) -> None:
    """Removes a character's proposals of one type, now that what they ask for is done."""
    for item in proposals(tx, character.id):
        if item.command[Command.family] == command_type:
            tx.remove(item)
