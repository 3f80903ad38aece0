"""The ready-made table of `rollwire serve --demo`, which is the same one on each start."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from rollwire.credentials import digest_of, good_digests, issue, shared_links
from rollwire.founding import first_gm, open_table
from rollwire.live.hall import Hall
from rollwire.live.room import Room
from rollwire_rules.engine.decide import read_envelope
from rollwire_rules.engine.records import Seat
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Json
from rollwire_rules.table.seats import AddSeat, OpenTable

DEMO: Final = "demo"
SHEETS: Final = Path(__file__).with_name("demo_sheets")
LANDING: Final = {"primary": "Jet Pilot", "helpers": ["Reaction Time", "Dexterity"]}


@dataclass(frozen=True)
class Demo:
    gm_token: str
    player_token: str
    invite: str
    spectator_token: str


def open_demo(hall: Hall) -> Demo:
    store = hall.store
    if not store.tips([DEMO])[0].seq:
        # Another worker may be doing just the same.
        with suppress(Refusal):
            open_table(store, OpenTable(name="The Demo Table"), DEMO)
            _furnish(hall.room(DEMO))
    room = hall.room(DEMO)
    gm = room.read(lambda ledger: first_gm(ledger.table))
    player = room.read(lambda ledger: _first_player(ledger.table.all(Seat))) or _seat_player(room)
    return Demo(
        gm_token=_lasting_token(hall, gm.id),
        player_token=_lasting_token(hall, player),
        **shared_links(store, DEMO),
    )


def _furnish(room: Room) -> None:
    gm = room.read(lambda ledger: first_gm(ledger.table)).id

    def do(sent: Json) -> Json:
        return room.do(read_envelope({"id": DEMO} | sent).command, gm).fact("character")

    player = _seat_player(room)
    pilot, *_ = [
        do({"type": "character.import", "text": sheet.read_text("utf-8"), "owner": player})
        for sheet in sorted(SHEETS.iterdir())
    ]
    landing = {"type": "roll", "character": pilot, "attempt": "Land the jet", **LANDING}
    do({"type": "roll.save", "name": "The landing", "roll": landing})


def _first_player(seats: Iterable[Seat]) -> str | None:
    return next((seat.id for seat in seats if not seat.is_gm and not seat.revoked), None)


def _seat_player(room: Room) -> str:
    return str(room.do(AddSeat(name="Demo player")).fact("joined"))


def _lasting_token(hall: Hall, seat: str) -> str:
    """Kept as it is, to be printed again, and made anew if it has been rotated away."""
    token = hall.store.get(DEMO, DEMO, seat)
    if not token or digest_of(token) not in good_digests(hall.store, DEMO):
        token = issue(hall.store, DEMO, seat)
        hall.store.put(DEMO, DEMO, {seat: token})
    return str(token)
