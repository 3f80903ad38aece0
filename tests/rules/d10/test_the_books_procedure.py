import pytest

from support.play import lines_of

LANDING = {"primary": "Jet Pilot", "helpers": ["Reaction Time", "Dexterity"]}


@pytest.fixture
def pilot(table):
    table.gm.does("settings.change", section="procedure_rules", values={"gm_first": True})
    return table.character("Pilot\nPF: 2, IN: 1\nJet Pilot 3 (d), Reaction Time 3, Dexterity 3")


def test_a_declared_roll_draws_and_spends_nothing_until_the_gm_has_judged_it(table, pilot):
    table.gm.does("modifier.push", characters=[pilot.id], value=1, label="ILS")

    declared = pilot.does("roll", **LANDING, reasons="Quick hands")
    assert not {"roll", "draws"} & set(declared)
    roll = table.accept(faces=[10, 2]).roll

    assert (roll.result, roll.outcome) == (1, "success")
    assert "Why: Quick hands" in roll.remarks


def test_the_gm_is_told_that_a_waiting_roll_is_secret(table, pilot):
    for visibility in ("public", "gm", "blind"):
        pilot.does("roll", primary="Dexterity", visibility=visibility)

    assert [item.title for item in table.gm.records("waiting")] == [
        "Pilot wants to roll Dexterity",
        "Pilot wants to roll Dexterity (private)",
        "Pilot wants to roll Dexterity (blind)",
    ]


def test_the_gm_sees_the_odds_of_their_changes_before_the_die(table, pilot):
    item = pilot.does("roll", **LANDING, band="easy").waiting
    changes = {"helpers": ["PF"], "band": None, "applicability": -2, "difficulty": 1}

    odds = table.gm.asks("queue.accept", item=item, changes=changes).odds
    roll = table.accept(changes=changes, faces=[4]).roll

    assert odds.success == pytest.approx(0.41)
    assert list(lines_of(roll).values()) == [3, 2, 1, -2, 1]


def test_the_gm_can_declare_success_with_no_roll(table, pilot):
    pilot.does("roll", **LANDING)

    entry = table.accept(changes={"ruling": "success"})

    assert (entry.roll.outcome, entry.roll.dice, "draws" in entry) == ("success", [], False)
    assert "notices" not in entry


def test_a_private_declaration_stays_between_the_player_and_the_gm(table, pilot):
    declared = pilot.does("roll", **LANDING, visibility="gm")
    rolled = table.accept(faces=[3])

    assert table.player.sees(rolled.seq).roll.result == 7
    assert (table.spectator.sees(declared.seq), table.spectator.sees(rolled.seq)) == (None, None)


def test_a_declared_answer_is_made_once_and_keeps_the_requests_difficulty(table, pilot):
    (request,) = table.gm.does("request.make", characters=[pilot.id], band="hard").requests

    pilot.does("roll", **LANDING, request=request, band="easy")
    pilot.is_refused("roll", **LANDING, request=request)

    assert lines_of(table.accept(faces=[1]).roll)["Hard task"] == -10


def test_the_gms_own_rolls_do_not_wait(table, pilot):
    assert table.gm.does("roll", character=pilot.id, **LANDING, faces=[3]).roll.result == 7
