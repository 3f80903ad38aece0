"""What a command works with: the table as it stands, and the entry that is being written."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from typing import Any, TypeVar

from rollwire_rules.engine.authority import Authority
from rollwire_rules.engine.dice import Dice
from rollwire_rules.engine.entries import Fact, Log, Tally
from rollwire_rules.engine.facts import NOTICE, FactKey
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.ids import NewIds
from rollwire_rules.engine.journal import Journal
from rollwire_rules.engine.records import SPECTATOR, Audience, Record, Seat, Seed
from rollwire_rules.engine.table import ANY_CHARACTER, Table
from rollwire_rules.engine.visibility import may_see
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Shape, plain
from rollwire_rules.shapes.spec import per_shape

H = TypeVar("H")
T = TypeVar("T")
R = TypeVar("R", bound=Record)


class NoDiceInAPreview(Exception):
    """Ends a preview at the moment when a die would be drawn."""


class Transaction(Journal):
    """In a preview or a question, records that the seat may not see are not there at all."""

    def __init__(
        self,
        table: Table,
        seat: Seat,
        log: Log,
        dice: Dice | None = None,
        mark: str = "",
        *,
        in_earnest: bool = False,
    ) -> None:
        """With no `dice` it is a preview. One `in_earnest` takes none of a preview's short cuts."""
        super().__init__(table)
        self.rulebook = table.rulebook
        self.seat = seat
        self.log = log
        self.mark = mark
        self.seq = table.seq + 1
        self.authority = Authority.of(seat)
        # Whose command this is. `seat` is whoever set it going, such as the GM who accepted it.
        self.actor = seat
        self.previewing = dice is None and not in_earnest
        self.tallies: list[Tally] = []
        self.public_draws: list[tuple[int, int]] = []
        self._dice = dice
        self._hides_secrets = dice is None and not seat.is_gm
        self._wholly_seen: dict[tuple[type, str | None], bool] = {}
        self._ids = NewIds(self.seq, mark, dice)

    def under(self, authority: Authority) -> "Transaction":
        """The same entry in the making, for a command that runs on another authority."""
        other = copy(self)
        other.authority, other.actor = authority, authority.actor
        return other

    @property
    def with_approval(self) -> "Transaction":
        """For what the rules do by themselves in the course of someone's command."""
        return self.under(Authority(actor=self.actor, approved=True))

    # The table's rules

    @property
    def games(self) -> tuple[str, ...]:
        return self._table.games

    def handlers(self, hook: Hook[H]) -> tuple[H, ...]:
        return self._table.handlers.get(hook, ())

    def is_on(self, kind: type) -> bool:
        """Whether the table plays the rule set that lists this command, record or part."""
        return self.rulebook.owners[kind].is_on(self.games)

    # Reading

    @property
    def unfiltered(self) -> Table:
        """The whole table, secrets included, even in a preview. A test lists every use of it."""
        return self._table

    @property
    def unfiltered_reader(self) -> "Transaction":
        """As `unfiltered`, for a rule that reads through a transaction."""
        reader = copy(self)
        reader._hides_secrets, reader._wholly_seen = False, {}
        return reader

    def audience_of(self, record: Record) -> Audience:
        return record.audience(self._table)

    def sees(self, record: Record) -> bool:
        return may_see(self.seat, self.audience_of(record))

    def get(
        self, kind: type[R], record_id: str, field: str | None = None, *, missing: str = ""
    ) -> R:
        """For an id that the sender gave. A hidden record is refused just like a missing one."""
        record = self._table.find(kind, record_id)
        # A GM who has hidden the secrets keeps their authority, with a spectator's sight.
        is_trusted = self.authority.approved and self.seat is not SPECTATOR
        if record is None or not (is_trusted or self.sees(record)):
            what = kind.tag.replace("_", " ") or "record"
            raise Refusal(
                missing or f"There is no such {what} at this table.", Code.NOT_FOUND, field=field
            )
        return record

    def find(self, kind: type[R], record_id: str | None) -> R | None:
        record = self._table.records.get(record_id or "")
        if not isinstance(record, kind) or (self._hides_secrets and not self.sees(record)):
            return None
        return record

    def all(self, kind: type[R], character: str | None = ANY_CHARACTER) -> Sequence[R]:
        if (kind, character) not in self._table.groups:
            return ()  # the usual answer, for most of the kinds that a roll asks about
        records = self._table.all(kind, character)
        return tuple(filter(self.sees, records)) if self._hides_secrets else records

    def index(self, kind: type[R], character: str | None, build: Callable[[list[R]], T]) -> T:
        """The result of `build` on `all` of those records. It is cached, unless some are hidden."""
        if self._hides_secrets and not self._sees_all(kind, character):
            return build(list(self.all(kind, character)))
        return self._table.index(kind, character, build)

    def _sees_all(self, kind: type[Record], character: str | None) -> bool:
        key = kind, character
        if key not in self._wholly_seen:
            self._wholly_seen[key] = all(map(self.sees, self._table.all(kind, character)))
        return self._wholly_seen[key]

    def one(self, kind: type[R], character: str | None = None) -> R:
        """The only record of its kind at the table, or on a character. Until put, it is its defaults."""
        if character is None:
            return self.find(kind, kind.tag) or _defaults(kind)
        record_id = f"{kind.tag}-of-{character}"
        return self.find(kind, record_id) or kind(id=record_id, character=character)

    # Writing

    def put(self, record: R) -> R:
        """Stores a record, giving a new one its id. Ids of one kind sort by age."""
        if not record.id:
            record = replace(record, id=self._ids.next(record.tag))
        self.write(record.id, record)
        return record

    def remove(self, record: Record) -> None:
        """Removes just this record. `remove_whole` is for one that others may need."""
        self.write(record.id, None)

    def remove_whole(self, *records: Record) -> None:
        """Removes these and all that cannot do `without` them. It looks through the whole table."""
        while gone := {record.id: record for record in records}:
            for record_id in sorted(gone):
                self.write(record_id, None)
            needy = [record.id for record in self.needing(set(gone))]
            records = tuple(filter(None, (self._stranded(each, gone) for each in needy)))
            for record in records:
                record.check_can_lapse()

    def _stranded(self, record_id: str, gone: Mapping[str, Record]) -> Record | None:
        """The record, if it must go too. Otherwise what is left of it is stored."""
        record = self._table.records.get(record_id)
        if record is None or (record.character and record.character not in self._table.records):
            return record
        if kept := record.without(self, gone):
            self.put(kept)
        return None if kept else record

    def needing(self, record_ids: set[str]) -> list[Record]:
        """By id: the table's own order changes with every write, even one that is rolled back."""
        found = (r for r in self._table.records.values() if not record_ids.isdisjoint(r.needs()))
        return sorted(found, key=lambda record: record.id)

    @contextmanager
    def trial(self) -> Iterator["Transaction"]:
        """A preview within this transaction: no dice, none of the seat's secrets, nothing kept."""
        trial = Transaction(self._table, self.seat, self.log).under(self.authority)
        trial._ids = self._ids
        try:
            yield trial
        finally:
            trial.roll_back()

    # Telling

    def say(self, text: str, to: Audience) -> None:
        """A sentence on the entry's card."""
        self.show(NOTICE, text, to)

    def show(self, key: FactKey[T], value: T, to: Audience) -> None:
        """A field of the entry. To give audiences different versions, show the fullest first."""
        if self.rulebook.facts.get(key.name) is not key:
            # It would be stored, and then an export of the table could not be imported.
            raise TypeError(f"No rule set lists the fact {key.name!r}.")
        kept = value if isinstance(value, Shape) else plain(value)
        self.facts.append(Fact(key=key.name, value=kept, to=to))

    def foretell(self, forecast: Shape) -> None:
        """Adds these fields to a preview's answer. They are never part of an entry."""
        if self.previewing:
            fields = plain(forecast).items()
            self.facts += (Fact(key=name, value=value, to=self.seat.id) for name, value in fields)

    def count(self, name: str, to: Audience) -> None:
        self.tallies.append(Tally(name=name, to=to))

    # Dice

    @property
    def dice(self) -> Dice:
        if self._dice is None:
            raise NoDiceInAPreview
        return self._dice

    def draw(self, sides: int, *, public: bool) -> int:
        """Everyone is shown a public die. Never refuse after a draw: that would tell of the face."""
        if not public:
            return self.dice.private(sides)
        roll = self._table.public_rolls + 1
        face = self.dice.public(self.one(Seed).nonce, roll, len(self.public_draws), sides)
        self.public_draws.append((sides, face))
        return face


@per_shape
def _defaults(kind: Any) -> Any:
    return kind(id=kind.tag)
