from support.gifts import gift, hero, option, readiness
from support.play import lines_of
from support.powers import example


def change(table, section, **values):
    table.gm.does("settings.change", section=section, values=values)


def test_the_fumble_dice_in_a_natural_ten(table):
    ann = hero(table, gift("Zap", option("unreliable", downtime="minutes")))
    change(table, "roll_rules", fumble_dice=3)

    ann.rolls("Zap", dice=[10, 9])

    assert readiness(ann, "Zap").until == 3 * 60


def test_what_a_point_of_initiative_adds(table):
    ann = hero(table, gift("Jab"))
    change(table, "option_rules", initiative_bonus=2)

    assert ann.asks("roll", primary="Jab", initiative=2).total == 5 + 2 * 2


def test_what_a_point_of_options_adds_to_a_price_in_hp(table):
    far = {"name": "Bow", "level": 0, "grade": "extreme", "options": [option("range", levels=1)]}
    ash = hero(table, far, history_points=20)
    change(table, "history_rules", tenths_a_point=5)

    ash.does("ability.raise", ability="Bow")

    assert ash.sheet.history_points == 20 - (15 - 8)  # 6 HP in all and 3 before, at 25 tenths


def test_how_many_follow_a_psychic_leader(table):
    leader = hero(table, example("ESP", 2), example("Psychic Leader", 1))
    followers = [hero(table, example("ESP", 3), name=name).id for name in ("Bo", "Cy")]
    leader.is_refused("roll", primary="ESP", joined_by=followers)

    change(table, "leader_rules", followers=2)

    assert lines_of(leader.asks("roll", primary="ESP", joined_by=followers))["Cy's ESP"] == 3


def test_when_a_character_is_badly_hurt(table):
    ash = table.character("Ash\nPF: 2")
    ash.does("damage.take", amount=1)
    assert ash.asks("derived.read").health.word == "hurt"

    change(table, "contest_rules", badly_hurt_percent=75)

    assert ash.asks("derived.read").health.word == "badly_hurt"
