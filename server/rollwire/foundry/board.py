"""What Foundry's actors, tokens and tracker should show, and the one GM tab that writes it there.

Every client can read every Foundry document, so all that is said of a character is read as a spectator.
"""

from typing import Annotated, Final

from rollwire.access.known_users import known_users
from rollwire.foundry.ids import WorldKey, document_id
from rollwire.foundry.senders import require_gm
from rollwire.live.live_table import LiveTable
from rollwire.live.subscriber import Subscriber
from rollwire.stores.base import Store
from rollwire.tables.replica import TableReplica
from rollwire_rules.borigon.pips import LEVELS_A_STEP, level_of, pips_in
from rollwire_rules.borigon.powers.detriments import Detriments, Pool
from rollwire_rules.d10.fights.order import Fight, in_order, whose_turn
from rollwire_rules.d10.fights.showing import is_known
from rollwire_rules.d10.fights.tracker import Figure, figure_of
from rollwire_rules.d10.health import HealthWord
from rollwire_rules.d10.lasting.effects import lasting_on
from rollwire_rules.engine.records import SPECTATOR
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Field, Json, JsonObject, Shape, load, plain
from rollwire_rules.table.characters import Character
from rollwire_rules.table.disguises import disguise_of
from rollwire_rules.table.looks import ShownLook
from rollwire_rules.table.seats import seated

# In seconds. The pause between two writers lets the second hear from Foundry what the first wrote.
WRITER_KEEPS_IT_FOR: Final = 3
ASK_AGAIN_AFTER: Final = 1

STEPS: Final = (HealthWord.DOWN, HealthWord.BADLY_HURT, HealthWord.HURT, HealthWord.UNHURT)


class BoardRequest(Shape):
    world: WorldKey
    # The same through a tab's reconnections, so that it need not wait for its old socket's claim.
    tab: Annotated[str | None, Field(min=1, max=64)] = None


class Bar(Shape):
    value: int = 0
    # Foundry draws no bar while this is 0.
    max: int = 0


class Icon(Shape):
    key: str
    name: str
    amount: int | None = None


class Appearance(Shape):
    name: str
    # Its colour and emblem, such as "amber-axe", which name a picture in the module.
    face: str
    portrait: str | None = None
    health: Bar
    detriment: Bar
    down: bool
    icons: tuple[Icon, ...]


class Piece(Shape):
    character: str
    # The id of its actor and of its combatant.
    key: str
    # Both are absent for a secret character.
    seat: str | None = None
    user: str | None = None
    # Absent for a secret character that has not been shown.
    seen: Appearance | None = None
    # The false name of one in disguise, which is no secret.
    alias: str | None = None


class Board(Shape):
    pieces: tuple[Piece, ...]
    # The id of the combat.
    key: str
    round: int
    order: tuple[str, ...]
    up: str | None = None


def answer_board(
    store: Store, live_table: LiveTable, subscriber: Subscriber, sent: Json
) -> JsonObject:
    """`board` to the tab that is to write, and `wait` to any other."""
    require_gm(live_table, subscriber)
    request = load(BoardRequest, sent)
    writer = request.tab or subscriber.sid
    claim = (live_table.id, f"board:{request.world}", writer)
    if store.claim(*claim, WRITER_KEEPS_IT_FOR) != writer:
        return {"wait": ASK_AGAIN_AFTER}
    store.hold(*claim, WRITER_KEEPS_IT_FOR)
    users = known_users(store, live_table.id)
    return {"board": live_table.read(lambda replica: plain(_board(replica, users)))}


def _board(replica: TableReplica, users: dict[str, str]) -> Board:
    public = Transaction(replica.table, SPECTATOR, replica)
    whole = public.unfiltered_reader
    # A removed seat's characters stay in the party, but are no longer its user's to move.
    users = {seat.id: users[seat.id] for seat in seated(whole) if seat.id in users}
    pieces = (
        Piece(
            character=each.id,
            key=document_id(replica.id, each.id),
            seat=each.owner,
            user=users.get(each.owner or ""),
            seen=_appearance(public, each) if is_known(public, each) else None,
            alias=each.name if disguise_of(whole, each) else None,
        )
        for each in whole.all(Character)
        if each.approved
    )
    up = whose_turn(whole)
    return Board(
        pieces=tuple(pieces),
        key=document_id(replica.id),
        round=public.one(Fight).round,
        order=tuple(fighter.character for fighter in in_order(whole)),
        up=up.character if up else None,
    )


def _appearance(public: Transaction, character: Character) -> Appearance:
    figure = figure_of(public, character)
    look = character if public.sees(character) else public.one(ShownLook, character.id)
    icons = (
        Icon(key=document_id(each.id), name=each.title(public), amount=each.amount(public))
        for each in lasting_on(public, character.id)
        if each.has_begun
    )
    return Appearance(
        name=figure.name,
        face=f"{look.colour}-{look.emblem}",
        portrait=look.portrait,
        health=_health(figure),
        detriment=_detriment(public, character),
        down=figure.down,
        icons=tuple(icons),
    )


def _health(figure: Figure) -> Bar:
    if figure.health and figure.health.capacity:
        return Bar(value=figure.health.left or 0, max=figure.health.capacity)
    return Bar(value=STEPS.index(figure.word), max=len(STEPS) - 1)


def _detriment(public: Transaction, character: Character) -> Bar:
    """Detriment has no limit, so the bar ends at the next penalty of 5, 10, 15 and so on."""
    pips = sum(each.pips(pool) for each in public.all(Detriments, character.id) for pool in Pool)
    if not (pips and public.is_on(Detriments)):
        return Bar()
    steps = level_of(pips - 1) // LEVELS_A_STEP + 1
    return Bar(value=pips, max=pips_in(steps * LEVELS_A_STEP))
