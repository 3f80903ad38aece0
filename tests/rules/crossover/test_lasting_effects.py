import pytest

from support.gifts import gift, going_on, hero, option, press
from support.play import lines_of
from support.powers import DAY, HOUR, MINUTE, plusses
from support.roles import CLIMB, ESP

ROUND = 6
AT_NIGHT = option("added_requirements", condition=50, when="night")
BY_THE_MOON = option("added_requirements", condition="moon")
POSSESS = gift("Possess", option("linked", to=["Phase"]), duration="constant")


def lasting(character, seat=None):
    rows = (seat or character.seat).asks("lasting.list", character=character.id).effects
    return {row.name: row.until for row in rows}


def psychic(table, *options):
    return hero(table, ESP | {"options": list(options)}, CLIMB)


def hanging(lasts, **fields):
    hang = {"name": "Sight", "lasts": lasts, **fields}
    return {"primary": "ESP", "helpers": ["Climb"], "hang": hang}


def test_wraiths_possession_ends_with_her_phasing_and_undo_brings_both_back(table):
    wraith = hero(table, gift("Phase", duration="constant"), POSSESS, name="Wraith")
    wraith.rolls("Phase", dice=[1])
    wraith.rolls("Possess", dice=[1])
    (phase,) = wraith.records("in_effect", name="Phase")

    entry = table.player.does("gift.end", effect=phase.id)
    assert entry.notices[1] == "Wraith's Possess ends: Phase is no longer in effect."
    assert lasting(wraith) == {}

    table.gm.does("entry.undo", seq=entry.seq)
    assert lasting(wraith) == {"Phase 5": "kept up", "Possess 5": "kept up"}


def test_a_link_ends_at_the_moment_when_its_partner_runs_out(table):
    pulse = gift("Possess", *POSSESS["options"], option("continuous"), duration="constant")
    wraith = hero(table, gift("Phase", duration="rounds"), pulse)
    wraith.rolls("Phase", dice=[1])
    wraith.rolls("Possess", dice=[1])

    notices = table.passes(HOUR).notices

    assert "Hero's Possess acts 6 more times, 7 in all." in notices
    assert lasting(wraith) == {}


@pytest.mark.parametrize("how", ["undone", "amended", "removed"])
def test_a_link_ends_by_whichever_command_its_partner_goes(table, how):
    wraith = hero(table, gift("Phase", duration="constant"), POSSESS)
    seq = wraith.does("roll", primary="Phase", faces=[1]).seq
    wraith.rolls("Possess", dice=[1])

    if how == "removed":
        table.gm.does("ability.remove", character=wraith.id, ability="Phase")
    elif how == "amended":
        table.gm.does("roll.amend", seq=seq, band="hard")
    else:
        table.gm.does("entry.undo", seq=seq)

    assert lasting(wraith) == {}


@pytest.mark.parametrize("duration", ["constant", "days"])
def test_a_night_gift_ends_by_day(table, duration):
    ann = hero(table, gift("Shade", AT_NIGHT, duration=duration))
    ann.rolls("Shade", dice=[1])

    entry = table.gm.does("surroundings.set", condition="night", holds=False)

    assert entry.notices[-1] == "Hero's Shade ends: it needs night."
    assert lasting(ann) == {}


def test_a_decelerating_gift_heads_for_the_level_of_a_waning_moon(table):
    slowing = option("deceleration", rate="one")
    ann = hero(table, gift("Wolf", BY_THE_MOON, slowing, level=12, duration="constant"))
    table.gm.does("surroundings.moon", moon="full")
    ann.rolls("Wolf", dice=[1])

    waned = table.gm.does("surroundings.moon", moon="half")

    assert "Wolf is at 12, heading for 6." in waned.notices


def test_a_moon_gift_waxes_and_wanes_while_it_is_kept_up(table):
    moon = option("added_requirements", condition="moon")
    ann = hero(table, gift("Glow", moon, level=12, duration="constant"))
    table.gm.does("surroundings.moon", moon="half")
    ann.rolls("Glow", dice=[1])
    seen = []

    for phase in ("full", "crescent", "gibbous", "new"):
        table.gm.does("surroundings.moon", moon=phase)
        seen += lasting(ann)

    assert seen == ["Glow 12", "Glow 4", "Glow 8"]


@pytest.mark.parametrize("duration", ["constant", "hours"])
def test_a_props_effect_ends_with_its_users_leave(table, duration):
    cloak = option("prop", name="Cloak", user_selection={"range_levels": 1})
    ann, bea = hero(table, gift("Hide", cloak, duration=duration)), hero(table, name="Bea")
    ann.does("prop.allow", ability="Hide", user=bea.id)
    ann.does("prop.move", ability="Hide", to=bea.id)
    bea.rolls("Hide", dice=[1])

    entry = ann.does("prop.allow", ability="Hide", user=bea.id, allowed=False)

    assert entry.notices[-1] == "Bea's Hide ends: Bea is not one of its users."


def test_a_thrown_prop_goes_on_working(table):
    bomb = option("prop", name="Bomb", throwable=True)
    ann = hero(table, gift("Smoke", bomb, duration="minutes", area="globe"))

    ann.rolls("Smoke", thrown=True, dice=[1])

    assert lasting(ann) == {"Smoke 5": "1 minute left"}


def test_a_delayed_gift_that_is_used_twice_is_kept_up_once(table):
    ann = hero(table, gift("Ward", option("delay", seconds=MINUTE), duration="constant"), CLIMB)
    ann.rolls("Ward", dice=[1])
    ann.rolls("Ward", dice=[1])

    table.passes(MINUTE)

    assert ann.asks("roll", primary="Climb").total == 9 - 1


def test_the_jet_pack_rolls_at_the_level_that_it_has_reached(table):
    rates = option("acceleration", rate="passive"), option("deceleration", rate="half")
    acme = hero(table, gift("Flight", *rates, level=20, duration="second_nature"))
    levels = []

    for _ in range(4):
        levels.append(lines_of(acme.rolls("Flight", dice=[1]))["Flight"])
        table.passes(ROUND)

    assert levels == [6, 12, 18, 20]


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("surroundings.moon", {"moon": "gibbous"}),
        ("surroundings.set", {"condition": "the full moon", "holds": False}),
    ],
)
@pytest.mark.parametrize("duration", ["constant", "minutes"])
def test_a_werewolf_stays_changed_while_the_moon_is_full(table, duration, command, fields):
    ann = hero(table, gift("Wolf", option("trigger", event="the full moon"), duration=duration))
    assert table.gm.asks("surroundings.wanted") == {
        "names": ["the full moon"],
        "follows_the_moon": True,
    }
    press(table.gm, ann, "Set off")

    table.passes(8 * HOUR)
    assert lasting(ann) == {"Wolf 5": "while its trigger holds"}

    table.gm.does(command, **fields)
    assert going_on(ann) == {}
    set_off = {"character": ann.id, "primary": "Wolf", "triggered": True}
    assert "does not hold" in table.gm.is_refused("roll", **set_off).message


def test_only_the_gm_stops_a_slow_unconscious_gift(table):
    ann = hero(table, gift("Vision", option("unconscious"), time="hours"))
    begun = press(table.gm, ann, "Set off").begun

    assert table.player.is_refused("begun.abandon", begun=begun).code == "forbidden"
    table.gm.does("begun.abandon", begun=begun)


def test_a_power_hangs_nothing_for_longer_than_its_duration(table):
    ann = psychic(table, option("duration", to="actions"))

    assert "lasts 1 second" in ann.is_refused("roll", **hanging(DAY)).message
    ann.rolls(dice=[1], **hanging(1))
    assert "Sight" in lasting(ann)


def test_what_a_kept_up_power_hangs_ends_when_it_is_dropped(table):
    ann = psychic(table, option("duration", to="constant"))
    ann.rolls(dice=[1], **hanging(DAY))
    ann.rolls(dice=[1], **hanging(DAY, name="Hearing"))

    table.player.does("gift.end", effect=ann.records("in_effect")[0].id)

    assert lasting(ann) == {}


def test_a_hung_effect_waits_out_its_powers_delay_and_then_lasts_in_full(table):
    ann = psychic(table, option("delay", seconds=HOUR))
    ann.rolls(dice=[1], **hanging(2 * HOUR))
    with_it = {"primary": "Climb", "effects": ["Sight"]}
    assert lasting(ann)["Sight"] == "starts in 1 hour"
    assert "not yet taken hold" in ann.is_refused("roll", **with_it).message

    table.passes(HOUR + MINUTE - 6)

    assert lasting(ann) == {"Sight": "1 hour 59 minutes left"}
    assert "Sight (hung)" in lines_of(ann.asks("roll", **with_it))


@pytest.mark.parametrize(
    ("button", "left"), [("Set off now", {"Sight": "2 hours left"}), ("Abort", {})]
)
def test_a_hung_effect_is_set_off_and_aborted_with_its_power(table, button, left):
    ann = psychic(table, option("delay", seconds=HOUR, early=True), option("abort", within="hours"))
    ann.rolls(dice=[1], **hanging(2 * HOUR))

    press(table.player, ann, button)

    assert {name: until for name, until in lasting(ann).items() if name == "Sight"} == left


def test_what_a_secret_caster_hung_ends_with_its_requirement_and_gives_no_reason(table):
    ann = hero(table, CLIMB)
    witch = table.npc({"name": "Witch", "abilities": [ESP | {"options": [AT_NIGHT]}, CLIMB]})
    witch.rolls(dice=[1], **hanging(DAY, on=ann.id))
    assert "origin" not in ann.records("hung_effect")[0]

    entry = table.gm.does("surroundings.set", condition="night", holds=False)

    assert table.player.sees(entry.seq).notices[-1] == "Hero's Sight ends."
    assert plusses(ann, "hung_effect") == {}


def test_one_question_lists_every_kind_and_keeps_the_gms_secrets(table):
    allergy = {"name": "Psychic Allergy", "kind": "condition", "level": 4}
    ann = hero(table, ESP, CLIMB, allergy, gift("Phase", duration="constant"))
    ann.rolls(dice=[1], **hanging(HOUR))
    ann.rolls("Phase", dice=[1])
    ann.rolls("Psychic Allergy", dice=[1])
    table.gm.does("modifier.push", covers="scene", label="Fog", value=-2, lasts=MINUTE)
    table.gm.does("modifier.push", characters=[ann.id], label="Hex", value=-1, hidden=True)

    assert lasting(ann) == {
        "Fog": "1 minute left",
        "Sight": "1 hour left",
        "Psychic Allergy": "until it passes",
        "Phase 5": "kept up",
    }
    assert lasting(ann, table.gm)["Hex"] == "for the next roll"
    assert not any("end" in row for row in table.spectator.asks("lasting.list").effects)
    for row in table.gm.asks("lasting.list").effects:
        table.gm.does(row.end.pop("type"), **row.end)
    assert lasting(ann, table.gm) == {}


@pytest.fixture
def fighter(table):
    ann = hero(table, CLIMB)
    table.gm.does("fight.join", characters=[ann.id, psychic(table).id])
    return ann


def dazes(table, character, lasts):
    pushed = {"characters": [character.id], "label": "Dazed", "value": -3, "lasts": lasts}
    return table.gm.does("modifier.push", **pushed).modifiers[0]


def is_dazed(character):
    return "Dazed" in lines_of(character.asks("roll", primary="Climb"))


@pytest.mark.parametrize("lasts", [ROUND, "next_turn"])
@pytest.mark.parametrize("has_gone", [False, True])
def test_a_round_covers_exactly_one_of_the_bearers_turns(table, fighter, lasts, has_gone):
    if has_gone:
        fighter.does("fight.done")
    dazes(table, fighter, lasts)
    assert is_dazed(fighter)

    table.gm.does("fight.next")
    assert is_dazed(fighter) is has_gone

    table.gm.does("fight.next")
    assert not is_dazed(fighter)


def test_until_the_end_of_their_next_turn_ends_with_that_turn(table, fighter):
    fighter.rolls("Climb", dice=[1])
    modifier = dazes(table, fighter, "next_turn")
    fighter.does("fight.done")
    table.gm.does("fight.next")
    fighter.rolls("Climb", dice=[1])
    table.gm.does("modifier.edit", modifier=modifier, value=-4, lasts="next_turn")

    entry = fighter.does("fight.done")

    assert "Hero: Dazed −4 ends: the turn is over." in entry.notices


def test_a_hung_round_covers_the_next_turn_of_one_who_has_gone(table, fighter):
    fighter.does("fight.done")
    psychic(table).rolls(dice=[1], **hanging(ROUND, on=fighter.id))

    table.gm.does("fight.next")

    assert lasting(fighter) == {"Sight": "6 seconds left"}


def test_a_hung_plus_wanes_with_the_moon_and_waxes_back_to_what_was_bought(table):
    seer = hero(table, ESP | {"level": 6, "options": [BY_THE_MOON]}, CLIMB)
    table.gm.does("surroundings.moon", moon="full")
    seer.rolls(dice=[9], **hanging(HOUR))
    bought = plusses(seer, "hung_effect")["Sight"]

    waning = table.gm.does("surroundings.moon", moon="half")
    assert plusses(seer, "hung_effect") == {"Sight": (bought + 1) // 2} != {"Sight": bought}
    assert f"Hero's Sight is now +{(bought + 1) // 2}." in waning.notices

    table.gm.does("surroundings.moon", moon="full")
    assert plusses(seer, "hung_effect") == {"Sight": bought}


def test_a_plus_that_was_hung_under_half_a_moon_does_not_wane_twice(table):
    seer = hero(table, ESP | {"level": 6, "options": [BY_THE_MOON]}, CLIMB)
    table.gm.does("surroundings.moon", moon="half")

    roll = seer.rolls(dice=[7], **hanging(HOUR))

    assert (roll.result, plusses(seer, "hung_effect")) == (9, {"Sight": 7})  # level 7 is 9 pips
