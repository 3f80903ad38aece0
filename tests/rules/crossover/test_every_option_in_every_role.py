"""Every option that acts in play, in every role. One that has no case here fails the first test."""

from functools import partial

import pytest

from rollwire_rules.d10.roles import UseRole
from rollwire_rules.in_media_res.option import Option
from rollwire_rules.in_media_res.options.every import EVERY_OPTION
from support.gifts import gift, going_on, option, readiness
from support.play import lines_of
from support.powers import HOUR, pips
from support.roles import LEVEL, Stage

FOR_AN_HOUR = option("duration", to="hours")
ONCE_A_DAY = option("limited_uses", uses=1, within="days")
# The roll is one that the user makes on purpose, with Spark or with what is linked to it.
ACTS = (UseRole.PRIMARY, UseRole.LENT, UseRole.LINKED)
AT_ONCE = (UseRole.DEFENCE, UseRole.PASSIVE)
# A linked ability's level and a partner's are no part of the sum.
ADDS_NO_LEVEL = (UseRole.LINKED, UseRole.PARTNER)
CASES = {}


def case(function):
    CASES[function.__name__] = function
    return function


def is_stopped(stage):
    """The sheet says so too, where the roll is that of one of its rows."""
    assert not stage.counts
    if stage.role in ACTS:
        assert "why_not" in readiness(stage.roller, stage.command["primary"])


def effect_facts(stage):
    return going_on(stage.user)[f"Spark {LEVEL}"]


@case
def abort(stage):
    stage = stage(FOR_AN_HOUR, option("abort", within="minutes"))
    stage.succeeds()
    assert "can be aborted for 1 minute" in effect_facts(stage)


@case
def acceleration(stage):
    stage = stage(option("acceleration", rate="one"))
    assert stage.role in ADDS_NO_LEVEL or stage.level == 1
    stage.user.does("gift.speed", ability="Spark", level=LEVEL)
    stage.table.passes(6)
    assert stage.role in ADDS_NO_LEVEL or stage.level == 2
    assert going_on(stage.user)["Spark: speed"] == ["at level 2"]


@case
def added_requirements(stage):
    stage = stage(option("added_requirements", condition="moon"))
    stage.table.gm.does("surroundings.moon", moon="half")
    assert stage.counts
    assert stage.role in ADDS_NO_LEVEL or stage.level == LEVEL / 2
    stage.table.gm.does("surroundings.moon", moon="new")
    is_stopped(stage)


@case
def all_or_nothing(stage):
    by_levels = option("modular", name="Kit", by="levels", active=LEVEL)
    stage = stage(option("all_or_nothing"), by_levels, beside=[gift("Glow", by_levels, level=1)])
    is_stopped(stage)


@case
def contagious(stage):
    stage = stage(FOR_AN_HOUR, option("contagious"))
    stage.succeeds()
    (effect,) = stage.user.records("in_effect")
    spread = stage.table.gm.does("contagion.spread", source=effect.id, to="A rat")
    assert spread.notices == ["A rat catches Spark for 1 hour."]


@case
def continuous(stage):
    stage = stage(FOR_AN_HOUR, option("continuous"))
    stage.succeeds()
    stage.table.passes(3)
    assert "has acted 4 times" in effect_facts(stage)


@case
def cooperative(stage):
    rod = option("prop", name="Rod")
    assert stage(rod, option("cooperative", people=2)).counts
    alone = stage(rod)
    assert alone.counts is (alone.role is not UseRole.HELPER)


@case
def costly(stage):
    stage = stage(option("costly", cost=10), money=15)
    stage.succeeds()
    assert stage.user.sheet.money == 5
    is_stopped(stage)


@case
def deceleration(stage):
    stage = stage(option("deceleration", rate="one"))
    stage.succeeds()
    assert going_on(stage.user)["Spark: speed"] == ["at level 2", "heading for 0 by 1 a round"]


@case
def delay(stage):
    stage = stage(option("delay", kind="fixed", seconds=60))
    if stage.role not in ACTS:
        is_stopped(stage)
        return
    stage.succeeds()
    assert effect_facts(stage) == ["takes effect in 1 minute"]


@case
def duration(stage):
    stage = stage(FOR_AN_HOUR, ONCE_A_DAY)
    stage.succeeds()
    assert effect_facts(stage) == ["1 hour left"]
    # While it lasts it counts for nothing more, but an action with it would start it again.
    assert stage.counts is not stage.role.is_an_action
    stage.table.passes(HOUR)
    is_stopped(stage)


@case
def immolate(stage):
    stage = stage(option("immolate", success="fatigue"))
    stage.succeeds()
    assert stage.user.sheet.fatigue == 1
    assert stage.roller is stage.user or stage.roller.sheet.fatigue == 0


@case
def karma_fueled(stage):
    stage = stage(option("karma_fueled", karma=2), karma=3)
    stage.succeeds()
    assert stage.user.sheet.karma == 1
    is_stopped(stage)


@case
def limited_area(stage):
    stage = stage(option("limited_area", mode="not_against", element="iron"))
    assert stage.counts
    stage.table.gm.does("surroundings.set", condition="iron", holds=True)
    is_stopped(stage)


@case
def limited_uses(stage):
    stage = stage(ONCE_A_DAY)
    stage.succeeds()
    is_stopped(stage)
    stage.table.passes(24 * HOUR)
    assert stage.counts


@case
def linked(stage):
    rod = [option("prop", name="Rod")] if stage.args[0] is UseRole.LENT else []
    stage = stage(option("linked", to=["Fuel"]), beside=[gift("Fuel", ONCE_A_DAY, *rod)])
    stage.succeeds()
    assert readiness(stage.user, "Fuel").facts == ["0 of 1 use"]
    is_stopped(stage)


@case
def minimum_duration(stage):
    least = option("minimum_duration", duration="constant")
    stage = stage(option("duration", to="constant"), least)
    stage.succeeds()
    assert "it must go on for 1 minute more" in effect_facts(stage)


@case
def modular(stage):
    kit = option("modular", name="Kit")
    stage = stage(kit, beside=[gift("Glow", kit)])
    is_stopped(stage)
    stage.user.does("gift.switch", ability="Spark")
    assert stage.counts


@case
def modular_options(stage):
    stage = stage(option("modular_options", sets=[[], [option("costly", cost=10)]]))
    stage.succeeds()
    stage.user.does("gift.switch_set", ability="Spark", set=1)
    is_stopped(stage)


@case
def prop(stage):
    stage = stage(option("prop", name="Rod"), option("cooperative", people=2))
    assert stage.counts
    stage.user.does("prop.move", ability="Spark")
    assert not stage.counts


@case
def resistant(stage):
    stage = stage(option("resistant", scope="element", against="Dodge"))
    foe = stage.table.character("Foe\nDodge 9")
    foe.does("defence.set", ability="Dodge", automatic=True)
    assert stage.counts
    entry = stage.roller.does("roll", faces=[1, 1], **stage.command | {"targets": [foe.id]})
    # It is about what the ability itself does to a target, so it adds nothing in support.
    assert entry.contests[0].opposition.value == (-7 if stage.role in ACTS else -8)


@case
def skill_group(stage):
    rod = [option("prop", name="Rod")] if stage.args[0] is UseRole.LENT else []
    kept = (
        option("skill_group", name="Pair"),
        option("duration", to="constant"),
        option("minimum_duration", duration="committed"),
    )
    twin = gift("Twin", *kept, *rod, option("linked", to=["Spark"]), level=LEVEL)
    stage = stage(*kept, option("linked", to=["Twin"]), beside=[twin])
    stage.succeeds()
    assert [each.upkeep for each in stage.user.records("in_effect")] == ["Pair", "Pair"]


@case
def time(stage):
    stage = stage(option("time", to="hours"))
    if stage.role in AT_ONCE:
        is_stopped(stage)
        return
    assert stage.preview().seconds == HOUR


@case
def trigger(stage):
    assert stage(option("trigger", event="thunder")).counts
    is_stopped(stage(option("trigger", event="thunder", only=True)))


@case
def unconscious(stage):
    is_stopped(stage(option("unconscious")))


@case
def unreliable(stage):
    stage = stage(option("unreliable"))
    roll = stage.fumbles()
    if stage.role.leads or stage.role is UseRole.LINKED:
        assert roll.outcome == "failure"
    elif stage.role is UseRole.PASSIVE:
        assert pips(stage.user) == 3
    else:
        lost = next(value for label, value in lines_of(roll).items() if label.endswith("fumbled"))
        assert lost == (-1 if stage.role is UseRole.PARTNER else -LEVEL)
    is_stopped(stage)
    stage.table.passes(1)
    assert stage.counts


@case
def variable_options(stage):
    stage = stage(option("variable_options", kind="limitations", points=3), money=10)
    assert not stage.counts
    if stage.role is not UseRole.DEFENCE:
        stage.command["variable"] = [option("costly", cost=10)]
    if stage.roller is not stage.user:
        is_stopped(stage)  # nobody chooses for another's ability
        return
    stage.succeeds()
    assert stage.user.sheet.money == 0


def acts_in_play(kind):
    """All but those that are only priced, and described on the card for the GM to apply."""
    pricing = {"redefine", "price", "among", "check", "doubts"}
    methods = (name for name, value in vars(Option).items() if callable(value) and name[0] != "_")
    moments = [name for name in methods if name not in pricing]
    return not kind.on_card or any(
        getattr(kind, each) is not getattr(Option, each) for each in moments
    )


def test_every_option_that_acts_in_play_has_a_case():
    assert set(CASES) == {kind.tag for kind in EVERY_OPTION if acts_in_play(kind)}


@pytest.mark.parametrize("role", UseRole)
@pytest.mark.parametrize("tag", CASES)
def test_an_option_holds_in_each_role(tag, role):
    CASES[tag](partial(Stage, role))


@pytest.mark.parametrize("role", UseRole)
def test_a_power_takes_its_detriment_unless_it_only_helps(role):
    stage = Stage(role)

    stage.succeeds()

    # Passively, it is what spares 2 of ESP's 3 pips.
    assert pips(stage.user) == (0 if role is UseRole.HELPER else 1)
