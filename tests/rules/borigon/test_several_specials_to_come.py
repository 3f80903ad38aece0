from support.growing import DAY, gives_special


def texts(hero):
    return [special.text for special in hero.ability("Art").specials]


def test_each_special_written_ahead_comes_with_a_level_that_suits_it(table):
    hero = table.character("Ash\nHP: 50\nArt 2")
    gives_special(table, hero, "Art", way="level", text="Grand.", exceptional=True)
    for text in ("First.", "Unwanted.", "Second."):
        gives_special(table, hero, "Art", way="level", text=text)
    hero.does("special.drop", ability="Art", text="Unwanted.")

    for expected in (["First."], ["First.", "Second."], ["First.", "Second.", "Grand."]):
        hero.does("ability.raise", ability="Art")
        assert texts(hero) == expected


def test_levels_bought_together_bring_a_special_each(table):
    hero = table.character("Ash\nHP: 50\nArt 2")
    for text in ("First.", "Second."):
        gives_special(table, hero, "Art", way="level", text=text)

    hero.does("ability.buy_pips", ability="Art", pips=2)

    assert texts(hero) == ["First.", "Second."]


def test_a_second_approved_research_follows_the_first(table):
    hero = table.character("Ash\nArt 9")
    for text in ("First.", "Given up.", "Second."):
        gives_special(table, hero, "Art", way="research", text=text)

    hero.rolls("Art", research=True, dice=[1])
    table.passes(365 * DAY)
    hero.does("research.abandon", ability="Art")
    hero.rolls("Art", research=True, dice=[1])
    table.passes(365 * DAY)

    assert (texts(hero), hero.records("research")) == (["First.", "Second."], [])
