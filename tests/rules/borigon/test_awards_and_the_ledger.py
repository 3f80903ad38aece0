import pytest

from support.growing import hp_of


def test_an_award_goes_to_those_named_or_to_the_partys_people(table):
    ash, birch = table.character("Ash\nPF: 1"), table.character("Birch\nPF: 1")
    village = table.character({"name": "Elmstead", "nature": "habitation"})
    spy = table.npc("Spy\nPF: 1")

    table.gm.does("hp.award", amount=3)
    table.gm.does("hp.award", amount=2, characters=[ash.id, ash.id, village.id])

    assert [hp_of(each) for each in (ash, birch, village, spy)] == [5, 3, 2, 0]


def test_a_player_cannot_award_and_never_hears_of_a_secret_characters_hp(table):
    spy = table.npc("Spy\nPF: 1")

    entry = table.gm.does("hp.award", amount=3, characters=[spy.id])

    assert table.player.sees(entry.seq) is None
    assert table.player.is_refused("hp.award", amount=3).code == "forbidden"


def test_the_ledger_lists_each_change_and_shows_a_correction(table):
    hero = table.character("Ash\nHP: 5\nSwimming 1")
    table.gm.does("hp.award", amount=3, reason="The rescue")
    correction = {"record": "history_points", "field": "balance", "was": 8, "value": 20}
    table.gm.does("sheet.correct", character=hero.id, **correction)
    assert hero.asks("hp.ledger").lines[0].amount == 12

    hero.does("ability.raise", ability="Swimming")

    assert [(n.reason, n.amount, n.balance) for n in hero.asks("hp.ledger").lines] == [
        ("Swimming 2", -1, 19),
        ("Corrected by hand", 12, 20),
        ("The rescue", 3, 8),
        ("Starting HP", 5, 5),
    ]


@pytest.mark.parametrize("awards", [49, 50, 51, 100, 163])
def test_the_ledger_is_read_page_by_page_and_adds_up(table, awards):
    hero, other = table.character("Ash\nPF: 1"), table.character("Birch\nPF: 1")
    for number in range(1, awards + 1):
        table.gm.does("hp.award", amount=number, characters=[hero.id, other.id])
        if number % 40 == 0:
            table.gm.does("entry.undo", seq=table.gm.does("hp.award", amount=1000).seq)
    was = awards * (awards + 1) // 2
    table.gm.does(
        "sheet.correct",
        character=hero.id,
        record="history_points",
        field="balance",
        was=was,
        value=7,
    )

    pages = [hero.asks("hp.ledger")]
    while "older" in pages[-1]:
        pages.append(table.spectator.asks("hp.ledger", character=hero.id, page=pages[-1].older))

    amounts = [line.amount for page in pages for line in page.lines]
    assert amounts == [7 - was, *range(awards, 0, -1)]
    assert all(page.lines for page in pages)
    assert len(hero.records("ledger_line")) <= 50


def test_fame_is_off_until_the_table_turns_it_on(table):
    hero = table.character("Ash\nPF: 1")

    table.gm.does("hp.award", amount=30)

    assert (hp_of(hero), hero.sheet.abilities) == (30, [])


def test_one_hp_in_ten_earned_in_play_goes_to_fame(table):
    table.gm.does("settings.change", section="history_rules", values={"fame": True})
    hero = table.character("Ash\nHP: 100")

    table.gm.does("hp.award", amount=50, earned_in_play=False)
    table.gm.does("hp.award", amount=9)
    assert hero.sheet.abilities == []
    table.gm.does("hp.award", amount=1)
    assert (hero.ability("Fame").level, hp_of(hero)) == (1, 159)
    table.gm.does("hp.award", amount=55)

    fame = hero.ability("Fame")
    assert (fame.level, fame.banked_pips, hp_of(hero)) == (5, 1, 209)
