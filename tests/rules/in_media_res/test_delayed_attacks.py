"""An attack whose damage comes later, and can be aborted until then."""

import pytest

from support.fighting import attacks, damage_of, sets
from support.gifts import fighter, gift, going_on, hero, option, press


def plant_a_mine(table):
    sets(table, apply_damage=True)
    mine = gift("Mine", option("delay", seconds=60), option("abort", within="minutes"))
    ann, bob = fighter(table, mine), fighter(table, name="Bob")
    return ann, bob, attacks(ann, "Mine", bob, dice=[2])


def test_the_gm_is_not_told_to_apply_a_delayed_attacks_damage_a_second_time(table):
    _, bob, planted = plant_a_mine(table)
    table.gm.does("damage.apply", seq=planted.seq, target=bob.id)

    due = table.passes(60)

    assert "takes effect" in str(table.gm.sees(due.seq))
    assert "is due" not in str(table.gm.sees(due.seq))


def test_the_gm_is_not_told_to_apply_damage_to_a_target_who_has_left_the_table(table):
    _, bob, _ = plant_a_mine(table)
    table.gm.does("character.remove", character=bob.id)

    due = table.passes(60)

    assert "takes effect" in str(table.gm.sees(due.seq))
    assert "is due" not in str(table.gm.sees(due.seq))


def test_a_delayed_attack_does_no_damage_until_it_takes_effect(table):
    _, bob, planted = plant_a_mine(table)
    assert damage_of(bob) == 0
    assert "Any damage is due only when it takes effect" in planted.roll.remarks

    due = table.passes(60)

    reminder = f"The damage of entry {planted.seq} is due: apply it on that card."
    assert reminder in table.gm.sees(due.seq).gm_only
    table.gm.does("damage.apply", seq=planted.seq, target=bob.id)
    assert damage_of(bob) == 3


def is_due(table, attack, entry):
    return f"The damage of entry {attack.seq} is due" in str(table.gm.sees(entry.seq))


@pytest.mark.parametrize(
    "lasting",
    [
        (),
        (option("duration", to="constant"),),
        (option("duration", to="hours"), option("continuous")),
        (option("contagious"),),
    ],
)
def test_a_delayed_partial_hit_brings_its_damage_and_nothing_that_lasts(table, lasting):
    ann = fighter(table, gift("Mine", option("delay", seconds=60), *lasting))
    planted = attacks(ann, "Mine", fighter(table, name="Bob"), dice=[6])
    assert (planted.roll.result, list(going_on(ann))) == (-1, ["Mine 5 on Bob"])

    assert is_due(table, planted, table.passes(60))
    assert going_on(ann) == {}


@pytest.mark.parametrize(("partial_wins", "die"), [(True, 8), (False, 6)])
def test_a_delayed_miss_does_not_count_down(table, partial_wins, die):
    if not partial_wins:
        sets(table, partial_wins=False)
    ann = fighter(table, gift("Mine", option("delay", seconds=60)))

    attacks(ann, "Mine", fighter(table, name="Bob"), dice=[die])

    assert going_on(ann) == {}


def test_a_delayed_attack_that_is_kept_up_brings_the_damage_of_each_use(table):
    ann = fighter(
        table, gift("Ray", option("delay", seconds=60), option("duration", to="constant"))
    )
    bob = fighter(table, name="Bob")
    attacks(ann, "Ray", bob, dice=[1])
    table.passes(30)

    again = attacks(ann, "Ray", bob, dice=[1])

    assert is_due(table, again, table.passes(60))
    assert len(going_on(ann)) == 1


def test_a_delayed_effect_leaves_the_sheet_when_it_is_too_late_to_abort(table):
    ann = hero(table, gift("Bomb", option("delay", seconds=12), option("abort", within="minutes")))
    ann.rolls("Bomb", dice=[1])

    table.passes(59)
    assert list(going_on(ann)) == ["Bomb 5"]

    table.passes(1)
    assert going_on(ann) == {}


def test_the_gm_is_told_that_an_aborted_attack_does_no_damage(table):
    ann, bob, planted = plant_a_mine(table)

    aborted = press(ann.seat, ann, "Abort")

    assert table.gm.sees(aborted.seq).gm_only == [f"The damage of entry {planted.seq} never comes."]
    assert damage_of(bob) == 0


def test_an_aborted_attacks_damage_cannot_be_applied_until_that_is_undone(table):
    ann, bob, planted = plant_a_mine(table)
    aborted = press(ann.seat, ann, "Abort")

    assert table.gm.is_refused("damage.apply", seq=planted.seq, target=bob.id, amount=3)

    table.gm.does("entry.undo", seq=aborted.seq)
    table.gm.does("damage.apply", seq=planted.seq, target=bob.id)
    assert damage_of(bob) == 3


@pytest.mark.parametrize("is_aborted", [True, False])
def test_news_of_delayed_damage_names_the_card_that_stands(table, is_aborted):
    ann, _, planted = plant_a_mine(table)
    table.gm.does("roll.amend", seq=planted.seq, difficulty=1)
    amended = table.gm.does("roll.amend", seq=planted.seq, difficulty=2)

    ended = press(ann.seat, ann, "Abort") if is_aborted else table.passes(60)

    assert f"The damage of entry {amended.seq} " in str(table.gm.sees(ended.seq))


def test_damage_that_an_amendment_makes_due_is_on_that_amendments_card(table):
    ann = fighter(table, gift("Mine", option("delay", seconds=60)))
    missed = attacks(ann, "Mine", fighter(table, name="Bob"), dice=[9])
    table.passes(60)

    amended = table.gm.does("roll.amend", seq=missed.seq, difficulty=9)

    assert is_due(table, amended, amended)
