"""What a command is, and who may send it."""

from collections.abc import Callable, Iterator
from enum import Enum
from typing import ClassVar

from rollwire_rules.engine.authority import Authority
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.records import Record, Role, Seat
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Extensible, Part, Shape, flat
from rollwire_rules.shapes.form import label_of


class Who(Enum):
    SERVER = (Role.SERVER,)
    GM = (Role.SERVER, Role.GM)
    SEATED = (Role.SERVER, Role.GM, Role.PLAYER)
    ANYONE = tuple(Role)

    def __init__(self, *roles: Role) -> None:
        self.roles = roles


class Command(Shape, family="type"):
    """A subclass with a tag is a command of the protocol, and its docstring is its reference."""

    who: ClassVar[Who] = Who.GM
    undoable: ClassVar[bool] = True
    # True if its own card tells the asker that the GM let it go ahead, so no notice need.
    shows_its_acceptance: ClassVar[bool] = False
    # True if its own notices say what it changes, so that a list of the changes would repeat them.
    tells_its_changes: ClassVar[bool] = False
    # True if it makes sense twice over, as healing does, so that two alike may wait for the GM.
    is_repeatable: ClassVar[bool] = False

    def run(self, tx: Transaction) -> None:
        raise TypeError(f"{type(self).__name__} does not say how it runs.")

    def name_for(self, record: Record) -> str:
        """What its title in the GM's queue calls a record that it speaks of."""
        return getattr(record, "name", "")

    def can_use_the_time_of(self, tx: Transaction, earlier: "Command") -> bool:
        """Whether the game time that a declined command has taken counts for this one too."""
        return self == earlier


class Question(Command):
    """A command that only looks. What `answer` returns is the acknowledgement's `preview`."""

    who = Who.ANYONE

    def answer(self, tx: Transaction) -> Shape:
        raise TypeError(f"{type(self).__name__} does not say how it is answered.")


def authorise(tx: Transaction, seat: Seat, command: Command) -> None:
    if seat.revoked:
        raise Refusal("This seat has been revoked.", Code.UNAUTHORIZED)
    require(command.who, seat)
    refuse_other_games(tx, command)


def refuse_other_games(tx: Transaction, command: Command) -> None:
    """Refuses a command of a game that is off, and one that fills in a field of such a game."""
    rulebook, games = tx.rulebook, tx.games
    owner = rulebook.owners.get(type(command))
    if owner is None:
        raise Refusal(f"There is no command of the type {command.tag!r}.", Code.UNKNOWN_COMMAND)
    if not owner.is_on(games):
        raise Refusal(f"This table does not play {owner.title}.")
    if len(games) == len(rulebook.games):
        return
    for path, part in _parts_in(command):
        if not (owner := rulebook.owners[type(part)]).is_on(games):
            name = next(n for n, value in flat(part).items() if value != getattr(part.default, n))
            message = (
                f"“{label_of(name)}” is part of {owner.title}, which this table does not play."
            )
            raise Refusal(message, field=path + name)


def _parts_in(shape: Shape, path: str = "") -> Iterator[tuple[str, Part]]:
    if isinstance(shape, Extensible):
        yield from ((path, part) for part in shape.parts)
    for name, value in vars(shape).items():
        if isinstance(value, Shape):
            yield from _parts_in(value, f"{path}{name}.")


# Runs after each command once something has been written, to keep what depends on that in line.
following_up: Hook[Callable[[Transaction], None]] = Hook(even_if_off=True)
# Runs once for an entry that has changed records, after all of its commands and their follow-ups.
concluding: Hook[Callable[[Transaction], None]] = Hook()


def carry_out(tx: Transaction, command: Command) -> None:
    command.run(tx)
    for follow_up in tx.handlers(following_up) if tx.writes else ():
        follow_up(tx)


def run_stored(tx: Transaction, command: Command, authority: Authority) -> None:
    """For a command that was set aside. The table may have changed its games since."""
    refuse_other_games(tx, command)
    carry_out(tx.under(authority), command)


def require(who: Who, seat: Seat) -> None:
    if seat.role in who.roles:
        return
    if who is Who.SERVER:
        raise Refusal("Only the server does that.", Code.FORBIDDEN)
    if seat.role is Role.SPECTATOR:
        raise Refusal("Spectators can only watch.", Code.FORBIDDEN)
    raise Refusal("Only the GM can do that.", Code.FORBIDDEN)


def gm_only(tx: Transaction, command: Shape, *fields: str) -> None:
    """Refuses a command that fills in any of these fields without the GM's approval."""
    if tx.authority.approved:
        return
    for field in fields:
        if getattr(command, field) is not None:
            message = f"Only the GM can set the {field.replace('_', ' ')}."
            raise Refusal(message, Code.FORBIDDEN, field=field)
