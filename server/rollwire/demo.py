"""The ready-made table of `rollwire serve --demo`, which is the same one on each start."""

from dataclasses import dataclass
from pathlib import Path
from typing import Final

from rollwire.access.credentials import digest_of, issue, shared_links, valid_digests
from rollwire.demo_fight import prepare_fight
from rollwire.live.live_table import LiveTable
from rollwire.stores.base import Store
from rollwire.tables.creation import create_table, first_gm
from rollwire.tables.replica import TableReplica
from rollwire_rules.d10.rolling.roll import Roll
from rollwire_rules.d10.rolling.saved import SaveRoll
from rollwire_rules.d10.sheets.commands import ImportCharacter
from rollwire_rules.engine.records import Seat
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.table.characters import CHARACTER
from rollwire_rules.table.seats import JOINED, AddSeat, OpenTable

DEMO: Final = "demo"
# Loaded in order of file name. The pilot must be first, for the saved roll.
SHEETS: Final = Path(__file__).with_name("demo_sheets")
SEAT_A_PLAYER: Final = AddSeat(name="Demo player")


@dataclass(frozen=True)
class Demo:
    gm_token: str
    player_token: str
    invite: str
    spectator_token: str


def open_demo(store: Store, live_table: LiveTable) -> Demo:
    try:
        create_table(store, DEMO, _populate)
    except Refusal as refusal:
        if refusal.code is not Code.CONFLICT:
            raise
    gm = live_table.read(lambda replica: first_gm(replica.table)).id
    player = live_table.read(_first_player) or live_table.do(SEAT_A_PLAYER).required_fact(JOINED)
    return Demo(
        gm_token=_reusable_token(store, gm),
        player_token=_reusable_token(store, player),
        **shared_links(store, DEMO),
    )


def _populate(replica: TableReplica) -> None:
    gm = replica.seat(replica.start_seed(OpenTable(name="The Demo Table")).required_fact(JOINED))
    player = replica.do(SEAT_A_PLAYER).required_fact(JOINED)
    imported = [
        replica.do(ImportCharacter(text=sheet.read_text("utf-8"), owner=player), gm)
        for sheet in sorted(SHEETS.iterdir())
    ]
    heroes = [entry.required_fact(CHARACTER) for entry in imported]
    prepare_fight(replica, gm, heroes)
    landing = Roll(
        character=heroes[0],
        primary="Jet Pilot",
        helpers=("Reaction Time", "Dexterity"),
        attempt="Land the jet",
    )
    replica.do(SaveRoll(name="The landing", roll=landing), gm)


def _first_player(replica: TableReplica) -> str | None:
    seats = replica.table.all(Seat)
    return next((seat.id for seat in seats if not seat.is_gm and not seat.revoked), None)


def _reusable_token(store: Store, seat: str) -> str:
    """Stored unhashed, so that each start prints the same link. Issued again if it was revoked."""
    token: str | None = store.get(DEMO, DEMO, seat)
    if not token or digest_of(token) not in valid_digests(store, DEMO):
        token = issue(store, DEMO, seat)
        store.put(DEMO, DEMO, {seat: token})
    return token
