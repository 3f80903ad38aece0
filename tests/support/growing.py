"""Short ways to give a character abilities and specials, for the tests of growing one."""

DAY = 24 * 60 * 60


def hp_of(hero):
    return hero.sheet.history_points


def offered(table, hero, *, takes_time=None, award=None, **ability):
    """The GM offers an ability. Returns the offer's id."""
    terms = {"takes_time": takes_time, "award": award, "ability": {"name": "Craft"} | ability}
    return table.gm.does("ability.invent", character=hero.id, **terms).offer


def picks(table, hero, entry):
    return table.gm.does("library.pick", character=hero.id, entry=entry)


def gives_special(table, hero, ability, *, way="given", needs_level=None, **special):
    return table.gm.does(
        "special.add",
        character=hero.id,
        ability=ability,
        way=way,
        needs_level=needs_level,
        special={"text": "Does more."} | special,
    )


def days_left(hero, tag):
    """On the one learning or research that the character has."""
    (study,) = hero.records(tag)
    now = next((clock.now for clock in hero.seat.records("clock")), 0)
    return (study.due - now) / DAY
