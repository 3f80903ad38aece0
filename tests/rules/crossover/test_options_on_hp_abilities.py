from support.gifts import gift, hero, option


def test_options_multiply_all_the_hp_spent_on_a_borigon_ability(table):
    ann = table.character("Ann\nMA: 2\nHP: 20\nArchery 5 (d) (MA)")
    far = {"options": [option("range", levels=1)]}

    table.gm.does("gift.build", character=ann.id, ability="Archery", design=far)

    # Acquiring it and three more pips were 8 HP, and 8 x 1.3 rounds to 10.
    assert (ann.sheet.history_points, ann.ability("Archery").level) == (18, 5)


def test_an_hp_ability_that_joins_a_group_reprices_its_members_in_their_own_currencies(table):
    duel = option("skill_group", name="Duel")
    skills = [{"name": "Fencing", "level": 10, "options": [duel]}, {"name": "Parry", "level": 10}]
    ann = hero(table, gift("Spark", duel), *skills, karma=10, history_points=11)

    table.gm.does("gift.build", character=ann.id, ability="Parry", design={"options": [duel]})

    # From +3 to +5: Spark's 5 levels cost 2 more each, Fencing's 20 HP and Parry's 15 become 23.
    assert (ann.sheet.karma, ann.sheet.history_points) == (0, 0)
