"""What strangers with the invite can leave at a table, and how the GM is rid of it."""

import pytest

from rollwire_rules.d10.sheets.building import MOST_UNAPPROVED, MOST_UNAPPROVED_FOR_A_SEAT

SHEET = "Pilot\nJet Pilot 3"


def test_clearing_out_takes_seats_unapproved_characters_and_proposals_and_nothing_else(table):
    table.player.does("character.import", text=SHEET)
    gone, staying = table.seat("Gone"), table.seat("Staying")
    hero = table.gm.does("character.import", text=SHEET, owner=gone.id).character
    before = {record.id for record in table.gm.records()}
    gone.does("character.update", character=hero, text="Pilot\nJet Pilot 9")
    declined = staying.does("character.import", text=SHEET).waiting
    table.gm.does("queue.decline", item=declined)
    gone.does("character.import", text=SHEET)
    table.gm.does("seat.revoke", seat=gone.id)

    entry = table.gm.does("seat.clear", seats=[gone.id, staying.id, gone.id])

    assert {record.id for record in table.gm.records()} == before
    assert [seat.name for seat in table.gm.records("seat", revoked=True)] == ["Gone", "Staying"]
    assert entry.notices == [
        "Staying leaves the table.",
        "Cleared out: 2 unapproved characters and 1 proposal.",
    ]
    assert table.spectator.sees(entry.seq).notices == ["Staying leaves the table."]
    assert "nothing" in table.gm.is_refused("seat.clear", seats=[gone.id]).message


def test_a_gm_cannot_clear_out_their_own_seat(table):
    assert "own seat" in table.gm.is_refused("seat.clear", seats=[table.gm.id]).message


@pytest.mark.no_cover
def test_unapproved_characters_cannot_use_up_the_tables_room(table):
    for _ in range(MOST_UNAPPROVED // MOST_UNAPPROVED_FOR_A_SEAT):
        stranger = table.seat("Stranger")
        for _ in range(MOST_UNAPPROVED_FOR_A_SEAT):
            stranger.does("character.import", text=SHEET)

    assert table.player.is_refused("character.import", text=SHEET).code == "too_large"
    assert table.gm.does("character.import", text=SHEET, owner=table.player.id)
    table.gm.does("seat.clear", seats=[stranger.id])
    assert table.player.does("character.import", text=SHEET).waiting
