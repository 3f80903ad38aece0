import pytest

from support.growing import hp_of, offered
from support.play import Hero, lines_of


@pytest.fixture
def draft(table):
    table.gm.does("settings.change", section="history_rules", values={"starting_budget": 40})
    return Hero(table.player, table.player.does("character.create", name="Ash").character)


def test_a_player_spends_the_budget_and_then_asks_for_approval(table, draft):
    draft.does("ability.raise", ability="PF")
    draft.does("ability.raise", ability="PF")
    draft.does("library.pick", entry="Swimming (basic)")
    assert (hp_of(draft), draft.ability("Swimming").level) == (19, 2)
    assert table.gm.records("waiting") == table.spectator.records("character") == []
    draft.is_refused("roll", primary="Swimming")

    draft.does("character.submit")
    draft.is_refused("character.submit")
    assert draft.asks("growth.read").account == {"worth": 21, "left": 19, "budget": 40, "over": 0}
    table.accept()

    assert lines_of(draft.rolls("Swimming")) == {"Swimming": 2}


def test_a_declined_sheet_stays_in_the_making(table, draft):
    waiting = draft.does("character.submit").waiting

    table.gm.does("queue.decline", item=waiting)

    assert draft.asks("growth.read").awaits_approval is False
    assert hp_of(draft) == 40
    assert draft.is_refused("roll", primary="PF").message == "Ash needs the GM's approval first."


def test_every_purchase_can_be_taken_back_in_turn(draft):
    draft.does("ability.raise", ability="PF")
    draft.does("library.pick", entry="Jet Pilot (difficult)")
    draft.does("ability.buy_pips", ability="Jet Pilot", pips=5)

    for _ in ("the banked pip", 5, 4, 3, 2, "the ability"):
        draft.does("ability.take_back", ability="Jet Pilot")
    draft.does("ability.take_back", ability="PF")

    assert (hp_of(draft), draft.sheet.abilities, draft.sheet.attributes.PF) == (40, [], 0)
    draft.is_refused("ability.take_back", ability="PF")


def test_taking_back_a_disadvantage_gives_back_its_award(table, draft):
    limp = {"kind": "condition", "condition": {"disadvantage": True}}
    draft.seat.does("offer.buy", offer=offered(table, draft, award=5, **limp))

    draft.does("ability.take_back", ability="Craft")

    assert hp_of(draft) == 40


def test_in_play_a_player_takes_nothing_back(table):
    hero = table.character("Ash\nSwimming 3 (PF)")

    assert hero.is_refused("ability.take_back", ability="Swimming").code == "forbidden"


def test_a_player_has_at_most_five_in_the_making(table):
    for _ in range(5):
        table.player.does("character.create", name="Ash")

    assert table.player.is_refused("character.create", name="Ash").code == "too_large"


def test_a_group_has_no_attributes_and_grows_and_rolls_like_anyone(table):
    made = table.gm.does("character.create", name="Third Company", nature="unit")
    unit = Hero(table.gm, made.character)

    unit.does("library.pick", entry="Commando (extreme)")
    unit.does("ability.raise", ability="Commando")
    unit.does("damage.take", amount=3)

    assert (unit.sheet.attributes, hp_of(unit)) == ({}, 94)
    assert lines_of(unit.rolls("Commando")) == {"Commando": 1, "Extreme ability": 5}
    standing = unit.asks("derived.read")
    assert ("capacity" in standing, standing.down) == (False, False)


def test_the_gm_sees_a_sheet_go_over_budget_by_hand_even_after_it_is_sent(table, draft):
    draft.does("character.submit")

    draft.does("sheet.correct", record=draft.ability("PF").id, field="level", was=0, value=3)

    assert table.gm.asks("growth.read", character=draft.id).account.over == 30


def test_the_skill_that_smith_magic_brings_does_not_put_a_sheet_over_budget(draft):
    draft.does("library.pick", entry="Smith Magic (extreme)")

    assert draft.ability("Knowledge (Smith Magic)").grade == "difficult"
    assert draft.asks("growth.read").account == {"worth": 6, "left": 34, "budget": 40, "over": 0}


def test_a_purchase_is_refused_if_it_costs_more_than_was_shown(draft):
    shown = draft.asks("ability.raise", ability="PF").price

    refusal = draft.is_refused("ability.raise", ability="PF", max_price=shown - 1)

    assert refusal.code == "conflict"
    assert f"from {shown - 1} to {shown}" in refusal.message
    draft.does("ability.raise", ability="PF", max_price=shown)
    assert draft.asks("hp.ledger").balance == 40 - shown


def test_a_refund_is_no_gain(draft):
    draft.does("ability.raise", ability="PF")
    draft.does("ability.take_back", ability="PF")

    ledger = draft.asks("hp.ledger")
    assert (ledger.gained, ledger.spent) == (40, 0)


def test_the_first_defence_that_is_bought_is_the_one_that_is_used(table, draft):
    for name in ("Swim", "Dodge", "Parry"):
        draft.seat.does("offer.buy", offer=offered(table, draft, name=name, basis=["PF"]))

    assert draft.sheet.defence == "Dodge"
