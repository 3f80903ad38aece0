import pytest

from support.growing import hp_of, offered

SHEET = "Ash\nPF: 2, MA: 3, IN: 1, IU: 4, PY: 2, MP: 0\nHP: 20"


@pytest.fixture
def hero(table):
    return table.character(SHEET)


def test_the_gm_grades_an_invention_and_the_player_sees_the_price_and_buys(table, hero):
    idea = {"name": "Rope Tricks", "basis": ["PF", "MA"], "definition": "Knots and lassos."}
    hero.does("ability.invent", ability=idea)
    assert hero.records("offer") == []

    offer = table.accept(changes={"ability": idea | {"grade": "difficult"}}).offer
    terms = hero.asks("growth.read").offers[offer]
    assert terms == {"description": "a difficult skill (PF + MA)", "level": 3, "price": 2}
    assert hp_of(hero) == 20
    hero.seat.does("offer.buy", offer=offer)

    assert (hero.ability("Rope Tricks").level, hp_of(hero)) == (3, 18)
    hero.seat.is_refused("offer.buy", offer=offer)


@pytest.mark.parametrize(
    ("ability", "kind", "level", "price"),
    [
        ({"basis": ["IU"]}, "skill", 4, 1),
        ({"basis": ["PF", "MA", "IN", "IU"], "grade": "extreme"}, "skill", 3, 3),
        ({"basis": ["IN", "IU"], "either": True}, "skill", 4, 1),
        ({"basis": ["PY"], "grade": "difficult"}, "power", 2, 4),
        ({"basis": ["MP"], "grade": "extreme"}, "power", 0, 6),
        ({"basis": ["PF"], "kind": "power"}, "skill", 2, 1),
        ({"basis": ["PF"], "destiny": True}, "skill", 3, 1),
        ({"kind": "condition", "basis": ["IU"], "grade": "difficult"}, "condition", 1, 2),
        ({"kind": "condition", "destiny": True}, "condition", 2, 1),
        ({"kind": "condition", "condition": {"disadvantage": True}}, "condition", 1, 0),
    ],
)
def test_a_new_ability_starts_from_its_basis_for_one_pips_price(
    table, hero, ability, kind, level, price
):
    hero.seat.does("offer.buy", offer=offered(table, hero, **ability))

    bought = hero.ability("Craft")
    assert (bought.kind, bought.level, 20 - hp_of(hero)) == (kind, level, price)


def test_the_player_can_pick_the_lower_of_two_alternatives(table, hero):
    offer = offered(table, hero, basis=["IN", "IU"], either=True)

    hero.seat.is_refused("offer.buy", offer=offer, starts_from="PF")
    hero.seat.does("offer.buy", offer=offer, starts_from="IN")

    assert (hero.ability("Craft").level, hero.ability("Craft").basis) == (1, ["IN"])


def test_acquiring_brings_no_special_and_no_pips(table, hero):
    offer = offered(table, hero, basis=["PF"], specials=[{"text": "Flies."}], banked_pips=9)

    hero.seat.does("offer.buy", offer=offer)

    assert hero.ability("Craft").specials == hero.records("training")[0].open_levels == []
    assert "banked_pips" not in hero.ability("Craft")


def test_the_gm_can_award_hp_for_a_disadvantage_and_a_player_cannot(table, hero):
    limp = {"name": "Limp", "kind": "condition", "condition": {"disadvantage": True}}
    assert hero.is_refused("ability.invent", ability=limp, award=5).code == "forbidden"

    hero.seat.does("offer.buy", offer=offered(table, hero, award=5, **limp))

    assert hp_of(hero) == 25


@pytest.mark.parametrize("ability", [{}, {"kind": "gift"}, {"kind": "attribute", "basis": ["PF"]}])
def test_an_invention_is_a_condition_or_has_a_basis(hero, ability):
    assert hero.is_refused("ability.invent", ability={"name": "X"} | ability).code == "invalid"


def test_an_offer_is_its_owners_to_buy_or_turn_down(table, hero):
    offer = offered(table, hero, basis=["PF"])
    other = table.seat("Other")

    other.is_refused("offer.buy", offer=offer)
    other.is_refused("offer.drop", offer=offer)
    hero.seat.does("offer.drop", offer=offer)

    assert hero.records("offer") == []


def test_the_gm_can_give_an_ability_for_nothing(table, hero):
    table.gm.does("ability.grant", character=hero.id, ability={"name": "Juggle", "basis": ["MA"]})

    assert (hero.ability("Juggle").level, hp_of(hero)) == (3, 20)


def test_redefining_waits_for_the_gm_and_keeps_the_level(table):
    hero = table.character("Ash\nPF: 3\nLimp 2 (Condition)")
    limp = {"name": "Limp", "kind": "condition", "condition": {"penalty_on": ["PF"]}}

    hero.does("ability.redefine", ability="Limp", to=limp)
    assert hero.asks("roll", primary="PF").total == 3
    table.accept()

    assert hero.asks("roll", primary="PF").total == 1


@pytest.mark.parametrize(
    ("ability", "counts"),
    [
        ({"basis": ["PF"]}, [4, 5, 5]),
        ({"kind": "condition", "condition": {"origin": "psychic"}}, [4, 5, 5]),
        ({"basis": ["PY"]}, [6, 5, 5]),
        ({"basis": ["MP"]}, [4, 3, 2]),
    ],
)
def test_each_checklist_has_the_chapters_criteria_and_the_highest_met_wins(table, ability, counts):
    ability = {"name": "Commando"} | ability
    blank = table.gm.asks("grade.suggest", ability=ability)
    grades = [criterion.grade for criterion in blank.criteria]
    assert [grades.count(grade) for grade in ("basic", "difficult", "extreme")] == counts
    assert "suggested" not in blank

    for criterion in blank.criteria:
        met = [criterion.text, blank.criteria[0].text]
        assert table.gm.asks("grade.suggest", ability=ability, met=met).suggested == criterion.grade


@pytest.mark.parametrize(
    ("ability", "grade"),
    [
        ({"basis": ["PY"], "power_type": "internal"}, "basic"),
        ({"basis": ["MP"], "style": "high"}, "extreme"),
    ],
)
def test_a_criterion_that_the_definition_meets_is_ticked_already(table, ability, grade):
    assert table.gm.asks("grade.suggest", ability={"name": "X"} | ability).suggested == grade


def test_the_gm_is_told_of_all_that_an_invention_sets(table, hero):
    idea = {"name": "Hex", "basis": ["MP"], "definition": "Curses.", "destiny": True}

    hero.does("ability.invent", ability=idea | {"method": {"modifier": 50}})

    (offer,) = table.prospect().differences
    assert all(words in offer for words in ("Hex", "“Curses.”", "destiny", "modifier 50"))


def test_a_power_redefined_onto_another_prowess_changes_its_sort(table):
    hero = table.character("Ash\nPY: 1, MP: 1\nCharm (MP)")

    def redefine(**parts):
        to = {"name": "Charm", **parts}
        table.gm.does("ability.redefine", character=hero.id, ability="Charm", to=to)
        return hero.ability("Charm").get("style"), hero.ability("Charm").get("power_type")

    assert redefine(basis=["PY"], style="low") == (None, "thought")
    assert redefine(basis=["MP"]) == ("low", None)


def test_an_acceptance_repeats_the_request_only_if_the_gm_has_not_changed_it(table):
    hero = table.character("Ash\nPF: 2")

    def accepted(name, **changes):
        ability = {"name": name, "basis": ["PF"]}
        hero.does("ability.invent", ability=ability)
        return table.accept(changes={"ability": ability | changes}).notices[0]

    assert accepted("Juggling") == "Accepted: Ash wants Juggling."
    assert accepted("Tumbling", grade="extreme") == "Accepted, with changes."


def test_an_acceptance_does_not_repeat_what_its_card_goes_on_to_say(table):
    hero = table.character("Ash\nPF: 2\nJuggling 3 (PF)")
    hero.does("ability.redefine", ability="Juggling", to={"name": "Juggling", "basis": ["MA"]})
    assert table.accept().notices == ["Ash's Juggling changes its basis."]


def test_the_gm_can_give_a_skill_with_no_basis(table):
    hero = table.character("Ash\nMA: 2")

    table.gm.does("ability.grant", character=hero.id, ability={"name": "Whittle", "kind": "skill"})

    assert [(each.name, each.level) for each in hero.sheet.abilities] == [("Whittle", 1)]
