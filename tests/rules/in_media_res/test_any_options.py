"""Properties that hold for any combination of options."""

from contextlib import suppress
from random import Random

import pytest

from rollwire_rules.engine.catalogue import catalogue
from rollwire_rules.in_media_res.quote import quote
from rollwire_rules.refusal import Refusal
from rollwire_rules.rulebook import RULEBOOK
from support.gifts import REVOLVER, gift, hero, option

OPTIONS = [
    *(
        listing["starter"]
        for listing in catalogue(RULEBOOK)["options"]
        if listing["option"] not in ("modular", "linked")
    ),
    REVOLVER,
    option("linked", to=["G0"]),
    option("modular", reserve=3),
    option("modular", reserve=9, active=4, by="levels", switch_time="minutes"),
    option("time", pace="half", no_rush=True),
    option("duration", to="minutes"),
    option("acceleration", rate="one", restarts=True),
    option("added_requirements", speech="any", sustained=True, condition="moon"),
    option("limited_uses", uses=2, within="minutes", conservable=True),
    option("unreliable", downtime="hours", wild="3d10"),
    option("delay", kind="random", dice=2, early=True),
    option("continuous", suppressible=True),
    option("modular_options", sets=[[option("continuous")], [option("duration", to="committed")]]),
]
CHOICES = [
    {},
    {},
    {"level": 2},
    {"karma": 2},
    {"initiative": 2},
    {"haste": "rushed"},
    {"pool": "2d10"},
]


def price_or_none(options, **ability):
    try:
        priced = quote({"options": options, "level": 3, **ability})
    except Refusal:
        return None
    return priced.karma, priced.total, sorted((o.option, o.value) for o in priced.options)


def test_the_order_of_options_never_changes_a_price():
    random, priced = Random(1), 0
    for _ in range(300):
        options = random.sample(OPTIONS, random.randint(2, 6))
        ability = {
            "time": random.choice(["actions", "hours"]),
            "duration": random.choice(["constant", "instant"]),
        }
        first = price_or_none(options, **ability)
        random.shuffle(options)
        assert price_or_none(options, **ability) == first
        priced += first is not None
    assert priced > 150


def some_gift(random, name):
    while True:
        options = random.sample(OPTIONS, 3)
        if price_or_none(options) and (name != "G0" or "linked" not in str(options)):
            return gift(name, *options)


@pytest.mark.parametrize("seed", range(12))
def test_a_refused_use_spends_nothing_and_none_is_refused_after_its_preview_allowed_it(table, seed):
    random = Random(seed)
    ann = hero(table, *(some_gift(random, f"G{n}") for n in range(4)), karma=6, money=25)
    records, outcomes = table.memory.table.records, set()

    for _ in range(40):
        use = {"primary": f"G{random.randrange(4)}", **random.choice(CHOICES)}
        try:
            ann.asks("roll", **use)
        except Refusal:
            ann.is_refused("roll", **use)
            outcomes.add("refused")
        else:
            ann.does("roll", **use)
            outcomes.add("used")
        sheet = table.gm.asks("gift.readiness", character=ann.id)
        rows = [*sheet.abilities.values(), *sheet.going_on]
        buttons = [dict(b.command) for row in rows for b in row.offers if not b.ask]
        if buttons and random.random() < 0.4:
            command = random.choice(buttons)
            with suppress(Refusal):
                table.gm.does(command.pop("type"), **command)
        table.passes(random.choice([1, 6, 100]))

        assert min(ann.sheet.karma, ann.sheet.money) >= 0
        assert all(need in records for r in records.values() for need in r.needs() if need)
    assert outcomes == {"used", "refused"}


@pytest.mark.parametrize("seed", range(8))
def test_the_sheet_says_ready_exactly_when_a_plain_roll_would_go_ahead(table, seed):
    random = Random(seed)
    first = gift(
        "G0", *random.sample([REVOLVER, option("costly", cost=10), option("unreliable")], 2)
    )
    linked = gift("G1", option("linked", to=["G0", "G2"]), option("karma_fueled", karma=2))
    ann = hero(table, first, linked, some_gift(random, "G2"), karma=7, money=45)

    for _ in range(25):
        row = random.choice(list(ann.asks("gift.readiness").abilities.values()))
        try:
            entry = ann.does("roll", primary=row.name)
        except Refusal as refusal:
            if "variable" not in (refusal.fields or ()):
                assert row.why_not.split("; ")[0] in refusal.message
            continue
        assert "why_not" not in row
        if "begun" in entry:
            table.gm.does("begun.abandon", begun=entry.begun)
        table.gm.does("surroundings.moon", moon=random.choice(["new", "half", "full", "full"]))
        table.passes(random.choice([1, 6, 100]))
