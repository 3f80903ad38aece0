import pytest

HOUR, DAY = 3600, 86400


def today(table):
    answer = table.spectator.asks("calendar.today")
    return f"{answer.day_in_words}, {answer.time_in_words}"


def test_days_are_counted_until_the_gm_sets_a_date(table):
    table.passes(400 * DAY + 90)

    assert today(table) == "Day 401, 00:01:30"


def test_the_date_follows_the_clock_into_the_next_month(table):
    table.passes(5 * HOUR)
    table.gm.does("calendar.set", year=812, month=1, day=30, hour=22, months=["Frost", "Thaw"])
    assert (today(table), table.gm.records("clock")[0].now) == ("30 Frost 812, 22:00", 5 * HOUR)

    table.passes(3 * HOUR)

    assert today(table) == "1 Thaw 812, 01:00"


def test_the_years_spare_days_end_its_last_month(table):
    table.gm.does("calendar.set", year=-1, month=12, day=35)
    assert today(table) == "Day 35, month 12, year -1, 00:00"

    table.passes(DAY)

    assert today(table) == "Day 1, month 1, year 0, 00:00"


@pytest.mark.parametrize(("date", "field"), [({"month": 13}, "month"), ({"day": 31}, "day")])
def test_a_date_that_does_not_exist_is_refused(table, date, field):
    assert list(table.gm.is_refused("calendar.set", **date).fields) == [field]


def test_setting_the_clock_again_or_back_changes_nothing(table):
    entries = [table.gm.does("clock.set", seconds=seconds) for seconds in (60, 60, 10, 66)]

    assert ["changes" in entry for entry in entries] == [True, False, False, True]
    assert table.gm.records("clock")[0].now == 66


def test_the_party_rests_and_the_gms_characters_do_not(table):
    table.character("Seer\nPF: 1, PY: 2")
    table.npc("Lurker\nBite 2")

    entry = table.gm.does("party.rest")

    assert entry.notices == ["Time passes: 8 hours.", "Resting: Seer."]
