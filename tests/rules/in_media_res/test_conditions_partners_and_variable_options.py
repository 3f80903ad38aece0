import pytest

from support.gifts import gift, going_on, hero, option, readiness
from support.play import lines_of

HIT = [1]


def ready(character):
    abilities = character.asks("gift.readiness").abilities.values()
    return [each.name for each in abilities if "why_not" not in each]


def test_a_condition_is_the_gms_to_set_and_otherwise_the_players_to_confirm(table):
    ann = hero(table, gift("Shade", option("added_requirements", condition=50, when="Night")))
    assert table.gm.asks("surroundings.wanted").names == ["night"]
    assert ann.rolls("Shade", dice=HIT).remarks == ["It needs Night: not confirmed"]

    table.gm.does("settings.change", section="option_rules", values={"must_confirm": True})
    ann.is_refused("roll", primary="Shade")
    assert ann.rolls("Shade", confirmed=True, dice=HIT).remarks == ["It needs Night: confirmed"]

    table.gm.does("surroundings.set", condition="night", holds=False)
    ann.is_refused("roll", primary="Shade", confirmed=True)
    table.gm.does("surroundings.set", condition="NIGHT", holds=True)
    assert "remarks" not in ann.rolls("Shade", dice=HIT)


HIVE = option("added_requirements", condition=50, when="Hive awake")


@pytest.mark.parametrize(
    "need",
    [
        HIVE,
        option("trigger", event="Hive awake"),
        option("limited_area", mode="only_against", element="Hive awake"),
    ],
)
def test_a_condition_that_only_an_npc_needs_is_as_secret_as_its_sheet(table, need):
    queen = table.npc({"name": "Queen", "abilities": [gift("Spore", need)]})

    def set_unseen(**holds):
        entry = table.gm.does("surroundings.set", condition="hive awake", **holds)
        assert "hive awake" in entry.notices[0]
        assert "hive" not in str([table.player.sees(entry.seq), table.player.records()])

    set_unseen(holds=True)
    table.gm.does("character.remove", character=queen.id)
    assert table.gm.asks("surroundings.wanted").names == ["hive awake"]
    set_unseen(holds=False)
    set_unseen()
    assert table.gm.asks("surroundings.wanted").names == []


def test_a_secret_condition_binds_everyone_and_is_told_once_a_hero_needs_it(table):
    queen = table.npc({"name": "Queen", "abilities": [gift("Spore", HIVE)]})
    table.gm.does("surroundings.set", condition="hive awake", holds=False)
    ann = hero(table, gift("Hum", HIVE))
    assert ready(queen) == ready(ann) == []

    entry = table.gm.does("surroundings.set", condition="hive awake", holds=True)

    assert table.player.sees(entry.seq).notices == ["The condition “hive awake” holds."]
    assert (ready(queen), ready(ann)) == (["Spore"], ["Hum"])


def test_a_limited_area_follows_the_element(table):
    modes = ("not_against", "only_against")
    ann = hero(
        table, *(gift(mode, option("limited_area", mode=mode, element="lead")) for mode in modes)
    )

    table.gm.does("surroundings.set", condition="lead", holds=True)
    assert ready(ann) == ["only_against"]
    table.gm.does("surroundings.set", condition="lead", holds=False)
    assert ready(ann) == ["not_against"]


def test_the_moon_scales_the_level(table):
    ann = hero(table, gift("Howl", option("added_requirements", condition="moon"), level=12))

    for moon, level in {"full": 12, "gibbous": 8, "half": 6, "crescent": 4}.items():
        table.gm.does("surroundings.moon", moon=moon)
        assert lines_of(ann.rolls("Howl", dice=HIT)) == {"Howl": level}
    table.gm.does("surroundings.moon", moon="new")
    assert "no moon" in ann.is_refused("roll", primary="Howl").message


def test_what_the_gm_must_judge_stands_on_the_card(table):
    options = [
        option("range", levels=2, label="a mile"),
        option("minimum_range", levels=1),
        option("minimum_area", levels=2),
        option("phased", scope="element", against="rock", levels=3),
        option("remote", sensed=True),
        option("added_requirements", speech="any"),
    ]
    ann = hero(table, gift("Bolt", *options, range="touch", area="globe"))

    assert ann.rolls("Bolt", dice=HIT).remarks == [
        "Area: globe",
        "2 levels more range (a mile)",
        "No closer than 1 level beyond touch",
        "Covers at least 2 levels above self",
        "Phased 3 through rock",
        "Remote at a target that is sensed",
        "It needs speech",
    ]


def test_each_partner_adds_one_up_to_the_number_that_was_paid_for(table):
    ann = hero(
        table,
        gift("Lift", option("cooperative", people=3)),
        gift("Fly"),
        gift("Row", cooperates=True),
        gift("Cook", option("cooperative", removed=True), cooperates=True),
    )
    others = [hero(table, name=name).id for name in "XYZ"]

    assert ann.rolls("Lift", partners=others[:2], dice=[5]).result == 2
    assert ann.rolls("Row", partners=others, dice=[5]).result == 3
    for name, partners in (("Lift", others), ("Lift", [ann.id]), ("Fly", others), ("Cook", others)):
        assert "partners" in ann.is_refused("roll", primary=name, partners=partners).fields


def test_an_unseen_partner_is_not_named_on_a_heros_card(table):
    ann, ghost = hero(table, gift("Row", cooperates=True)), table.npc("Ghost\nRow 3")

    def as_watched():
        rolled = table.gm.does("roll", character=ann.id, primary="Row", partners=[ghost.id])
        return table.spectator.sees(rolled.seq).roll.lines[-1].label

    assert as_watched() == "Someone joins in"
    ghost.does("fight.show")
    assert as_watched() == "Ghost joins in"


def test_peers_must_have_the_same_ability(table):
    any_peer, strict = (option("cooperative", peers=peers) for peers in ("any", "cooperative"))
    open_handed, choosy = hero(table, gift("Sing", any_peer)), hero(table, gift("Sing", strict))
    plain, slow = hero(table, gift("Sing")), hero(table, gift("Sing", time="hours"))

    assert open_handed.rolls("Sing", partners=[plain.id], dice=[5]).result == 1
    open_handed.is_refused("roll", primary="Sing", partners=[slow.id])
    assert choosy.rolls("Sing", partners=[open_handed.id], dice=[5]).result == 1
    choosy.is_refused("roll", primary="Sing", partners=[plain.id])


FAR, FARTHER = option("range", levels=1), option("range", levels=2)
WHOLE, TIRING = option("all_or_nothing"), option("immolate", success="fatigue")


@pytest.mark.parametrize(
    ("kind", "allowed", "refused"),
    [
        ("enhancements", [[], [FAR]], [[FARTHER], [FARTHER, WHOLE], [option("area", levels=1)]]),
        ("limitations", [[WHOLE], [TIRING]], [[], [FAR, TIRING], [option("unconscious")]]),
        ("balanced", [[], [FAR, WHOLE]], [[FAR], [FAR, TIRING], [FARTHER, WHOLE, FAR]]),
        (
            "limitations",
            [],
            [[option("added_requirements", value=-3)], [option("costly", cost=10)]],
        ),
    ],
)
def test_variable_options_are_checked_against_their_budget(table, kind, allowed, refused):
    ann = hero(
        table, gift("Magic", option("variable_options", kind=kind, points=3, locked=["area"]))
    )

    for variable in refused:
        ann.is_refused("roll", primary="Magic", variable=variable)
    for variable in allowed:
        ann.rolls("Magic", variable=variable, dice=HIT)


def test_options_chosen_for_a_use_act_on_that_use(table):
    ann = hero(table, gift("Magic", option("variable_options", kind="limitations", points=11)))

    ann.rolls("Magic", variable=[TIRING, option("duration", to="constant")], dice=HIT)

    assert (ann.sheet.fatigue, list(going_on(ann))) == (1, ["Magic 5"])


def test_a_condition_that_is_left_to_the_player_is_named_beside_the_ability(table):
    ann = hero(table, gift("Bolt", option("limited_area", mode="not_against", element="metal")))
    assert readiness(ann, "Bolt").facts == ["needs a target free of metal"]

    table.gm.does("surroundings.set", condition="metal", holds=False)

    assert not readiness(ann, "Bolt").facts


def test_the_card_gives_the_value_of_each_option_chosen_for_a_use(table):
    ann = hero(table, gift("Wish", option("variable_options", kind="balanced", points=3)))

    roll = ann.rolls("Wish", variable=[option("range", levels=1), option("all_or_nothing")])

    assert roll.remarks == ["This time: 1 level more range (+3) and all or nothing (−3)"]
