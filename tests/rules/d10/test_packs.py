import json
from pathlib import Path

import pytest

from support.packs import FANTASY, FERRYMAN, FOWLER, MODERN, RACE
from support.play import Hero, PlayTable

SORTS = ("ability", "package", "gear", "hero", "creature", "encounter")


def rows(seat, sort, **query):
    found = seat.asks("library.read", sort=sort, most=1000, **query).rows
    return [row for row in found if not row.is_the_books]


def names(seat, sort):
    return [row.name for row in rows(seat, sort)]


def whole(table, name):
    return table.gm.asks("library.entry", entry=name).material


def pack(*entries):
    return json.dumps({"pack": "Mine", "entries": entries})


@pytest.fixture(
    scope="module",
    params=[(text, game) for text in (FANTASY, MODERN) for game in ("borigon", "in_media_res")],
    ids=["fantasy, HP", "fantasy, karma", "modern, HP", "modern, karma"],
)
def stocked(request):
    text, game = request.param
    table = PlayTable((game,))
    table.gm.does("library.import", text=text)
    return table


@pytest.mark.no_cover
def test_each_of_rollwires_packs_comes_in_whole_and_goes_out_the_same():
    for text in (FANTASY, MODERN):
        table, other = PlayTable(), PlayTable()
        table.gm.does("library.import", text=text)
        file = table.gm.asks("library.export", name="Copy").text
        other.gm.does("library.import", text=file)

        assert sum(len(rows(table.gm, sort)) for sort in SORTS) == len(json.loads(text)["entries"])
        assert other.gm.asks("library.export", name="Copy").text == file
        assert "Written for Rollwire" in json.loads(text)["about"]


def test_a_packs_entries_are_in_no_snapshot(table):
    table.gm.does("settings.change", section="money_rules", values={"currency": "marks"})
    before = table.gm.records(), table.player.records()

    entry = table.gm.does("library.import", text=FANTASY)

    assert (table.gm.records(), table.player.records()) == before
    assert len(json.dumps(entry)) < 2000
    assert "creature" not in json.dumps(table.player.sees(entry.seq))


@pytest.mark.no_cover
def test_every_ability_can_be_bought_at_the_price_shown(stocked):
    funds = {"HP": "history_points", "karma": "karma"}
    hero = stocked.npc({"name": "Ash", "history_points": 900, "karma": 9000})
    offered = rows(stocked.gm, "ability", character=hero.id)

    for row in offered:
        hero.does("library.pick", entry=row.id)

    assert len(offered) >= 80
    spent = {"HP": 900, "karma": 9000}[row.unit] - hero.sheet[funds[row.unit]]
    assert spent == sum(row.terms.price for row in offered)


@pytest.mark.no_cover
def test_four_ready_heroes_fit_the_budget_and_can_fight(stocked):
    heroes = rows(stocked.player, "hero")
    dummy = stocked.character("Dummy")

    for row in heroes:
        seat = stocked.seat(row.name)
        draft = seat.does("character.import", text=json.dumps(whole(stocked, row.id).sheet))
        if "borigon" in stocked.gm.records("table")[0].games:
            account = seat.asks("growth.read", character=draft.character).account
            assert account.worth + account.left == 100, row.name
        else:
            ledger = seat.asks("gift.readiness", character=draft.character).ledger
            assert ledger.lines[0] == {"label": "Base", "value": 300}, row.name
        strikes(Hero(seat, seat.does("hero.pick", hero=row.id).character), dummy)
    assert len(heroes) == 4


def strikes(fighter, target):
    weapon = next(item for item in fighter.records("item") if item.damage)
    blow = fighter.does("roll", primary=weapon.used_with, targets=[target.id], faces=[1])
    assert fighter.seat.table.gm.sees(blow.seq).contests[0].damage > weapon.damage
    assert fighter.asks("derived.read").capacity >= 2


@pytest.mark.no_cover
def test_every_creature_can_fight_and_every_encounter_can_be_launched(stocked):
    dummy = stocked.character("Dummy")
    creatures = rows(stocked.gm, "creature")

    for row in creatures:
        (made,) = stocked.gm.does("npc.spawn", creature=row.id).characters
        strikes(Hero(stocked.gm, made), dummy)
    for row in rows(stocked.gm, "encounter"):
        assert stocked.gm.does("encounter.launch", encounter=row.id).characters

    assert len(creatures) == 12


@pytest.mark.no_cover
def test_any_race_and_profession_fit_the_budget_and_give_a_defence(stocked):
    packages = rows(stocked.gm, "package")
    races = [row for row in packages if row.race]

    for index, profession in enumerate(row for row in packages if not row.race):
        picks = [races[index % len(races)].id, profession.id]
        made = stocked.gm.does("hero.assemble", name="Ash", packages=picks).character
        assert Hero(stocked.gm, made).sheet.defence


def test_a_list_brings_abilities_and_under_a_name_a_package(table):
    table.gm.does("library.import", text="Juggling (MA) (d): Keeps five in the air.\nYodel (IU)")
    assert (names(table.player, "ability"), names(table.player, "package")) == (
        ["Juggling", "Yodel"],
        [],
    )

    table.gm.does("library.import", text=FERRYMAN)
    table.gm.does("library.import", text=FOWLER, read_as="abilities")

    package = whole(table, "Ferryman")
    assert (package.cost, package.later_cost, package.race) == (9, 4, False)
    assert [(each.name, each.note) for each in package.gear] == [
        ("Long pole", "ash, iron-shod"),
        ("Dagger", ""),
    ]
    assert names(table.player, "package") == ["Ferryman"]
    assert names(table.player, "ability").count("Knots") == 1


def test_a_table_from_a_spreadsheet_is_a_list_even_under_a_title(table):
    sheet = "My skills\nSkill;Grade;Basis;Description\nJuggling;d;MA;Five balls\nYodel;b;IU;Loud\n"
    table.gm.does("library.import", text=sheet)
    assert names(table.gm, "package") == []

    assert [row.gist for row in rows(table.gm, "ability")] == [
        "difficult skill (MA)",
        "basic skill (IU)",
    ]


@pytest.mark.parametrize("gap", ["\n", "\n\n\n"])
def test_several_packages_are_pasted_in_one_go(table, gap):
    apart = PlayTable()
    for text in (RACE, FERRYMAN, FOWLER):
        apart.gm.does("library.import", text=text)

    table.gm.does("library.import", text=gap.join([RACE, FERRYMAN, FOWLER]))

    assert names(table.gm, "package") == ["Fen Dweller", "Ferryman", "Fowler"]
    for name in names(table.gm, "package"):
        assert whole(table, name) == whole(apart, name)


def test_what_the_library_knows_by_name_comes_with_its_rules(table):
    table.gm.does("library.import", text=FANTASY)

    table.gm.does("library.import", text="Cutthroat\nKnife (b), Climbing (b)\nEquipment: dagger")

    package = whole(table, "Cutthroat")
    assert [each.basis for each in package.abilities] == [["MA"], ["PF"]]
    assert (package.gear[0].damage, package.gear[0].used_with) == (1, "Knife")


def test_a_skill_with_no_basis_can_be_asked_for_in_play(table):
    table.gm.does("library.import", text="Balance (b): Stays upright.")
    hero = table.character("Ash\nHP: 5")

    hero.does("library.pick", entry="Balance")
    table.accept()

    assert (hero.ability("Balance").level, hero.sheet.history_points) == (1, 4)


def test_the_gms_own_version_stays_unless_it_is_to_be_replaced(table):
    sword = {"sort": "gear", "item": {"name": "Sword", "damage": 2}}
    entry = table.gm.does("library.save", material=sword).library_entry
    theirs = pack({"sort": "gear", "item": {"name": "sword", "damage": 9}})

    assert [each.name for each in table.gm.asks("library.import", text=theirs).imported.differing]
    table.gm.is_refused("library.import", text=theirs)
    table.gm.does("library.import", text=theirs, replace=True)

    assert whole(table, entry).item.damage == 9


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Just a sentence, and nothing more.", "Nothing here reads as an ability"),
        ('{"pack": "Mine", "entries": [', "Line 1"),
        ('{"name": "Ash"}', "read it as a creature or a hero"),
        (pack({"sort": "gear", "item": {"name": "Axe", "damage": -1}}), "entries.0.item.damage"),
        (
            pack(
                {"sort": "gear", "item": {"name": "Axe"}},
                {"sort": "encounter", "name": "Den", "foes": [{"creature": "Bear"}]},
            ),
            "Den: There is no creature called Bear",
        ),
    ],
)
def test_a_bad_file_is_refused_whole_with_its_cause(table, text, reason):
    assert reason in table.gm.is_refused("library.import", text=text).message


def test_a_ready_hero_keeps_no_private_notes(table):
    sheet = json.dumps({"name": "Ash", "private_notes": "Is the heir."})

    table.gm.does("library.import", text=sheet, read_as="hero")

    assert "heir" not in str(table.player.asks("library.entry", entry="Ash"))


def test_a_download_of_encounters_brings_their_creatures(table):
    table.gm.does("library.import", text=FANTASY)
    other = PlayTable()

    file = table.gm.asks("library.export", name="Fights", sorts=["encounter"]).text
    other.gm.does("library.import", text=file)

    assert names(other.gm, "ability") == []
    assert len(other.gm.does("encounter.launch", encounter="Wolves at dusk").characters) == 3


def test_a_pack_is_removed_but_for_what_the_gms_encounters_need(table):
    table.gm.does("library.import", text=FANTASY)
    den = {"sort": "encounter", "name": "Den", "foes": [{"creature": "Bear"}]}
    table.gm.does("library.save", material=den)

    table.gm.does("library.remove_pack", source="Rollwire Fantasy")

    assert [name for sort in SORTS for name in names(table.gm, sort)] == ["Bear", "Den"]


def test_an_import_is_undone_in_one_step(table):
    entry = table.gm.does("library.import", text=MODERN)

    table.gm.does("entry.undo", seq=entry.seq)

    assert not any(rows(table.gm, sort) for sort in SORTS)


def test_a_gift_waits_for_the_gm_and_is_out_of_sight_without_its_game():
    table, borigon = PlayTable(("in_media_res",)), PlayTable(("borigon",))
    for each in (table, borigon):
        each.gm.does("library.import", text=FANTASY)
    hero = table.character("Ash\nKarma: 30")

    hero.does("library.pick", entry="Wind Guard")
    assert hero.sheet.abilities == []
    table.accept()

    assert (hero.ability("Wind Guard").kind, hero.sheet.karma) == ("gift", 20)
    assert rows(borigon.gm, "ability", kind="gift") == []


def test_the_pack_in_the_manual_can_be_played(table):
    manual = (Path(__file__).parents[3] / "docs" / "prep.md").read_text(encoding="utf-8")

    table.gm.does("library.import", text=manual.split("```json")[1].split("```")[0])

    assert len(table.gm.does("encounter.launch", encounter="Rats").characters) == 4


def in_words(table, amount):
    return table.gm.asks("money.words", amount=amount).words


def test_a_pack_names_the_money_of_a_table_that_has_none(table):
    entry = table.gm.does("library.import", text=FANTASY)

    assert "Money is now counted in crowns." in entry.notices
    assert [in_words(table, amount) for amount in (1, 20)] == ["1 crown", "20 crowns"]
    passed_on = json.loads(table.gm.asks("library.export", name="Ours").text)
    assert (passed_on["currency"], passed_on["singular"]) == ("crowns", "crown")


@pytest.mark.parametrize(
    ("command", "fields", "words"),
    [
        ("settings.change", {"section": "money_rules", "values": {"currency": "£"}}, "£20"),
        ("stash.add", {"money": 3}, "$20"),
        ("character.import", {"text": '{"name": "Ash", "money": 3}'}, "$20"),
    ],
)
def test_a_pack_renames_no_money_that_is_named_or_in_use(table, command, fields, words):
    table.gm.does(command, **fields)

    table.gm.does("library.import", text=FANTASY)

    assert in_words(table, 20) == words
