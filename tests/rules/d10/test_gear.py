import pytest

from support.play import lines_of


@pytest.fixture
def wren(table):
    return table.character("Wren\nPF: 2\nBow 5, Climb 3")


def gets(table, hero, name, **traits):
    return table.gm.does("item.add", character=hero.id, name=name, **traits).item


def left(hero):
    return {item.name: item.get("quantity") for item in hero.records("item")}


def test_an_item_joins_the_rolls_of_its_ability_and_no_others(table, wren):
    gets(table, wren, "Yew bow", plus=2, used_with="bow")

    assert lines_of(wren.rolls("Bow", dice=[1])) == {"Bow": 5, "Yew bow": 2}
    assert lines_of(wren.rolls("Bow", items=["Yew bow"], dice=[1])) == {"Bow": 5, "Yew bow": 2}
    assert "Yew bow" not in lines_of(wren.rolls("Climb", helpers=["Bow"], dice=[1]))
    assert "only with Bow" in wren.is_refused("roll", primary="Climb", items=["Yew bow"]).message


def test_the_tie_outlives_a_rename_and_a_stowed_item_stays_out(table, wren):
    gets(table, wren, "Yew bow", plus=2, used_with="Bow")
    renaming = {"field": "name", "was": "Bow", "value": "Archery"}
    wren.does("sheet.correct", record=wren.ability("Bow").id, **renaming)
    assert lines_of(wren.rolls("Archery", dice=[1]))["Yew bow"] == 2

    stowed = wren.does("item.carry", item="Yew bow", carried="stowed")

    assert stowed.notices == ["Wren stows Yew bow."]
    assert lines_of(wren.rolls("Archery", dice=[1])) == {"Archery": 5}


def test_a_roll_spends_one_kind_of_ammunition_until_there_is_none(table, wren):
    gets(table, wren, "Arrows", quantity=1, used_with="Bow")
    gets(table, wren, "Silver arrows", quantity=2, used_with="Bow")

    wren.asks("roll", primary="Bow")
    wren.rolls("Bow", items=["Silver arrows"], dice=[1])
    assert left(wren) == {"Arrows": 1, "Silver arrows": 1}
    wren.rolls("Bow", dice=[9])
    last = wren.does("roll", primary="Bow", faces=[1])

    assert "out of Arrows" in wren.is_refused("roll", primary="Bow").message
    table.gm.does("entry.undo", seq=last.seq)
    assert left(wren) == {"Arrows": 0, "Silver arrows": 1}


@pytest.mark.parametrize("trait", ["damage", "armour"])
def test_a_players_weapon_or_armour_waits_for_the_gm(wren, trait):
    assert "waiting" in wren.does("item.add", name="Find", **{trait: 2})
    assert left(wren) == {}


def test_gear_and_defence_travel_with_a_sheet_and_an_item_with_its_giver(table, wren):
    gets(table, wren, "Yew bow", plus=2, used_with="Bow")
    wren.does("defence.set", ability="Climb")

    copy = table.character(wren.sheet)
    wren.does("item.give", item="Yew bow", to=copy.id)

    assert [item.used_with for item in copy.records("item")] == [copy.ability("Bow").id] * 2
    assert copy.records("defence")[0].ability == copy.ability("Climb").id
