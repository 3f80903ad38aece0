from rollwire_rules.borigon.pips import level_of, pips_in, pips_to_enter


def test_a_level_takes_one_pip_up_to_five_and_two_up_to_ten():
    assert [pips_to_enter(level) for level in (1, 5, 6, 10, 11)] == [1, 1, 2, 2, 3]


def test_level_seven_is_nine_pips():
    assert pips_in(7) == 9


def test_the_closed_forms_agree_with_counting_level_by_level():
    pips = 0
    for level in range(1, 300):
        pips += pips_to_enter(level)
        assert (pips_in(level), level_of(pips), level_of(pips - 1)) == (pips, level, level - 1)
