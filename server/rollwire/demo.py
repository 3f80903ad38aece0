"""The ready-made table of `rollwire serve --demo`, which is the same one on each start."""

from dataclasses import dataclass
from pathlib import Path
from typing import Final

from rollwire.access.credentials import digest_of, good_digests, issue, shared_links
from rollwire.live.room import Room
from rollwire.stores.base import Store
from rollwire.tables.founding import first_gm, found
from rollwire.tables.ledger import Ledger
from rollwire_rules.engine.records import Seat
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.table.rolling.roll import Roll
from rollwire_rules.table.rolling.saved import SaveRoll
from rollwire_rules.table.seats import AddSeat, OpenTable
from rollwire_rules.table.sheets.commands import ImportCharacter

DEMO: Final = "demo"
# The pilot's comes first.
SHEETS: Final = Path(__file__).with_name("demo_sheets")
SEAT_A_PLAYER: Final = AddSeat(name="Demo player")


@dataclass(frozen=True)
class Demo:
    gm_token: str
    player_token: str
    invite: str
    spectator_token: str


def open_demo(store: Store, room: Room) -> Demo:
    try:
        found(store, DEMO, _furnish)
    except Refusal as refusal:
        if refusal.code is not Code.CONFLICT:
            raise
    gm = room.read(lambda ledger: first_gm(ledger.table)).id
    player = room.read(_first_player) or room.do(SEAT_A_PLAYER).fact("joined")
    return Demo(
        gm_token=_lasting_token(store, gm),
        player_token=_lasting_token(store, player),
        **shared_links(store, DEMO),
    )


def _furnish(ledger: Ledger) -> None:
    gm = ledger.seat(ledger.do(OpenTable(name="The Demo Table")).fact("joined"))
    player = ledger.do(SEAT_A_PLAYER).fact("joined")
    pilot, *_ = [
        ledger.do(ImportCharacter(text=sheet.read_text("utf-8"), owner=player), gm)
        for sheet in sorted(SHEETS.iterdir())
    ]
    landing = Roll(
        character=pilot.fact("character"),
        primary="Jet Pilot",
        helpers=("Reaction Time", "Dexterity"),
        attempt="Land the jet",
    )
    ledger.do(SaveRoll(name="The landing", roll=landing), gm)


def _first_player(ledger: Ledger) -> str | None:
    seats = ledger.table.all(Seat)
    return next((seat.id for seat in seats if not seat.is_gm and not seat.revoked), None)


def _lasting_token(store: Store, seat: str) -> str:
    """Kept as it is, to be printed again, and made anew if it has been rotated away."""
    token: str | None = store.get(DEMO, DEMO, seat)
    if not token or digest_of(token) not in good_digests(store, DEMO):
        token = issue(store, DEMO, seat)
        store.put(DEMO, DEMO, {seat: token})
    return token
