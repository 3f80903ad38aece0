"""Records, the small values that a table is made of, and the few that every table has."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, ClassVar, Final, Self, TypeAlias

from rollwire_rules.shapes import Field, Shape

if TYPE_CHECKING:
    from rollwire_rules.engine.table import Table
    from rollwire_rules.engine.transaction import Transaction

# One of the four below, or a seat's id, which stands for that seat and the GM.
Audience: TypeAlias = str
EVERYONE: Final = "everyone"
# Everyone but spectators.
SEATED: Final = "seated"
GM: Final = "gm"
NOBODY: Final = "nobody"


class Record(Shape, family="record"):
    """Only the GM sees a record, unless its class overrides `audience`.

    A kind that a table has just one of leaves `id` blank: see `Transaction.one`.
    """

    # True for a kind that only keeps account of others, and is left out when a change is described.
    is_bookkeeping: ClassVar[bool] = False
    # What a description says of one that has gone. None if a notice always tells of that.
    when_gone: ClassVar[str | None] = "is removed"

    id: str = ""
    character: str | None = None

    @property
    def noun(self) -> str:
        """What a description calls it. Blank if its fields read as the character's own."""
        return self.tag.replace("_", " ")

    @property
    def funds(self) -> int:
        """What it holds that purchases are paid from."""
        return 0

    def name_at(self, table: "Table") -> str:
        """What a description puts after its noun, if anything."""
        return getattr(self, "name", "")

    @property
    def is_listed(self) -> bool:
        """False for the one record of its kind on something, which is its defaults until put."""
        return not self.id.startswith(f"{self.tag}-of-")

    @property
    def in_its_noun(self) -> tuple[str, ...]:
        """The fields that a description leaves out, since its noun and its name tell them."""
        return ()

    @classmethod
    def for_a_snapshot(cls, records: Sequence[Self]) -> Sequence[Self]:
        """A kind that piles up over a campaign leaves out its old ones, and has a question for them."""
        return records

    def audience(self, table: "Table") -> Audience:
        return GM

    def needs(self) -> tuple[str | None, ...]:
        """The ids of the records that this one depends on. Removing one of them removes it too."""
        return (self.character,)

    def without(self, tx: "Transaction", gone: Mapping[str, "Record"]) -> Self | None:
        """What is left of it now that something it needs is `gone`, or None if it goes too.

        One that a person would miss says so. It is not asked when its own character is removed.
        """
        return None

    def check_can_lapse(self) -> None:
        """Refuses, if it must be settled and cannot just go along with a record that it needs."""

    def sight(self) -> object:
        """The values here that decide who sees other records. If they change, snapshots are resent."""
        return None


def made_in(record_id: str) -> int:
    """The entry that made a record, for one that was given its id by `Transaction.put`."""
    return int(record_id.partition("-")[2][:7], 16)


class PublicRecord(Record):
    def audience(self, table: "Table") -> Audience:
        return EVERYONE


class Role(StrEnum):
    SERVER = "server"
    GM = "gm"
    PLAYER = "player"
    SPECTATOR = "spectator"


GM_ROLES: Final = (Role.GM, Role.SERVER)


class Seat(PublicRecord, tag="seat"):
    name: str
    role: Role
    revoked: bool = False

    @property
    def is_gm(self) -> bool:
        return self.role in GM_ROLES

    def sight(self) -> object:
        return self.role


# Neither of these is stored.
SPECTATOR: Final = Seat(id="spectator", name="Spectator", role=Role.SPECTATOR)
SERVER: Final = Seat(id="server", name="Rollwire", role=Role.SERVER)


GAME: Final = "game"
# The name of one of the rulebook's games.
GameName = Annotated[str, Field(refers=GAME)]


class TableInfo(PublicRecord, tag="table"):
    name: str = ""
    games: tuple[GameName, ...] = ()


class Seed(PublicRecord, tag="seed"):
    """The published hash of the public dice's seed, which is made from `nonce` and a secret key."""

    nonce: str = ""
    hash: str = ""
    first_roll: int = 1
