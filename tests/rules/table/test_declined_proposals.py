"""A declined proposal goes back to its author, to be sent again or discarded."""

import pytest

from support.gifts import gift, hero
from support.play import PlayTable
from support.proposing import ann_at


@pytest.fixture
def ann(table):
    return ann_at(table)


def test_a_declined_design_comes_back_to_be_fixed(table, ann):
    item = ann.does("gift.build", design=gift("Glare", level=9)).waiting
    table.gm.does("queue.decline", item=item, reason="Too strong.")

    (returned,) = ann.records("returned")
    assert (returned.reason, returned.command.design.level) == ("Too strong.", 9)
    other = table.seat("Other")
    assert (other.records("returned"), other.asks("queue.read").by_item) == ([], {})

    table.player.does("queue.resend", item=returned.id, changes={"design": gift("Glare", level=2)})
    assert ann.records("ability", name="Glare") == []
    table.accept()
    assert (ann.ability("Glare").level, ann.records("returned")) == (2, [])


def test_resending_gives_no_rights(table, ann):
    bob = hero(table, owner=table.seat("Bob"), karma=50)
    table.gm.does("queue.decline", item=ann.does("gift.build", design=gift("Glare")).waiting)
    item = ann.records("returned")[0].id

    refusal = table.player.is_refused("queue.resend", item=item, changes={"character": bob.id})

    assert refusal.code == table.gm.is_refused("queue.resend", item=item).code == "forbidden"


@pytest.mark.parametrize("game", ["borigon", "in_media_res"])
def test_a_declined_sheet_is_kept_until_its_author_discards_it(game):
    table = PlayTable(games=[game])
    before = table.gm.records()
    sent = table.player.does("character.import", text="Scout\nBow 9")

    def declined(item):
        table.gm.does("queue.decline", item=item, reason="Too good.")
        return table.player.records("returned")[0].id

    returned = declined(sent.waiting)
    table.player.does("character.update", character=sent.character, text="Scout\nBow 4")
    again = table.player.does("queue.resend", item=returned).waiting
    assert table.gm.records("ability", name="Bow")[0].level == 4

    table.player.does("queue.discard", item=declined(again))
    assert table.gm.records() == before


def test_a_declined_sheet_that_the_gm_approves_after_all_cannot_be_discarded(table):
    sent = table.player.does("character.import", text="Scout\nBow 9")
    table.gm.does("queue.decline", item=sent.waiting)

    table.gm.does("character.approve", character=sent.character)

    assert table.player.records("returned") == []
