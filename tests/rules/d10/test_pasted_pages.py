"""Whole pages, tables and quick NPCs, as other people lay them out."""

from base64 import b64encode

import pytest

from rollwire_rules.refusal import Refusal
from support.reading import levels, read, read_as_a_list

MARSH_FOLK = """Marsh Folk
These are the quiet people who live on stilts.
PF: 2, MA: 3, IN: 1
Skills: Poling (PF) (b), Eel Catching (MA) (d), Marsh Light (MP + 1) (e)
Fen Lore (IN) (d), the safe paths, the tides and
the names of birds.
Equipment: a pole (ash, 3 meters), 20 eel traps, and a reed hat.
Standard Damage Capacity: 4
Cost: 21 HP for the first term, 7 after the first.
Term 1: Calls a mist once a day.
Poling: Moves a flat boat.
"""


def test_a_race_is_read_with_its_definitions_and_derived_quantities():
    sheet = read(MARSH_FOLK).sheet

    assert levels(sheet) == {"Poling": 2, "Eel Catching": 3, "Marsh Light": 1, "Fen Lore": 1}
    assert sheet.abilities[0].definition == "Moves a flat boat."
    assert sheet.abilities[3].definition == "the safe paths, the tides and the names of birds."
    assert sheet.derived == {"damage_capacity": 4}
    assert [note[:5] for note in sheet.notes] == ["These", "Equip", "Cost:", "Term "]


def test_a_list_gives_its_gear_and_cost_and_leaves_levels_open():
    race = read_as_a_list(MARSH_FOLK)

    assert (race.name, race.attributes) == ("Marsh Folk", {"PF": 2, "MA": 3, "IN": 1})
    assert [(each.ability.level, each.plus) for each in race.abilities][1:3] == [
        (None, 0),
        (None, 1),
    ]
    assert race.gear == ("a pole (ash, 3 meters)", "20 eel traps", "a reed hat")
    assert (race.cost, race.later_cost) == (21, 7)
    assert [race.notes[remark.note] for remark in race.remarks if remark.note] == [
        "Term 1: Calls a mist once a day."
    ]


def test_gear_under_a_heading_ends_at_the_next_ability():
    guard = read_as_a_list("Guard\nGear\n- Torch 2\n- Pike +1 (d)\nCost: 9\nDrill (PF)")

    assert (guard.gear, guard.cost) == (("Torch 2", "Pike +1 (d)"), 9)
    assert [each.ability.name for each in guard.abilities] == ["Drill"]


@pytest.mark.parametrize("line", ["Ash: PF: 2, MA: 3", "Ash (PF 2, MA 3)", "Name: Ash PF 2 MA 3"])
def test_the_name_can_share_a_line_with_the_attributes(line):
    sheet = read(line).sheet

    assert (sheet.name, sheet.attributes, sheet.notes) == ("Ash", {"PF": 2, "MA": 3}, ())


def test_an_ability_in_two_professions_is_read_once_and_can_be_rolled(table):
    text = "Ash\nMA 3\nSkills: Bow (MA) (d) 2, Track (IU)\nSkills: bow (d) 4, Cook (IN)"

    (remark,) = read(text).remarks

    assert (remark.line, remark.message) == (
        4,
        "It is on line 3 too, and is read once, at the higher level.",
    )
    assert table.character(text).rolls("Bow", dice=[5]).lines[0].value == 4


def test_namesakes_that_differ_are_both_kept_with_a_remark():
    reading = read("Ash\nScry (IN) (b)\nScry (IN) (e)")

    assert [each.grade for each in reading.sheet.abilities] == ["basic", "extreme"]
    assert [remark.line for remark in reading.remarks] == [3]


def test_numbered_paragraphs_are_notes_and_each_offers_the_ability_that_it_could_be():
    reading = read("Ash\nCircle 1: Light.\nCircle 2: Fire.")

    assert (reading.sheet.abilities, len(reading.sheet.notes)) == ((), 2)
    assert vars(reading.remarks[1].candidate) == {
        "name": "Circle",
        "level": 2,
        "definition": "Fire.",
    }


def test_columns_come_in_any_order_and_no_cell_is_dropped():
    text = 'Name;Ash;;\nLevel;Skill;Cost;Grade;Notes\n4;Fence;12;hard;"Thrusts;\nparries"\nHP;7'

    sheet = read(text).sheet

    assert (levels(sheet), sheet.abilities[0].definition) == ({"Fence": 4}, "Thrusts; parries")
    assert sheet.notes == ("Fence (Cost 12, Grade hard)",)


@pytest.mark.parametrize(
    ("level", "read_as", "notes"), [("３", 3, ()), ("n/a", 2, ("Bow (Level n/a)",))]
)
def test_one_odd_cell_does_not_spoil_its_row(level, read_as, notes):
    text = f'Name, Ash, , \nMA 2\nSkill, Level, Basis, Notes\nBow, {level}, MA, "Far, and fast"'

    sheet = read(text).sheet

    assert (sheet.name, levels(sheet), sheet.notes) == ("Ash", {"Bow": read_as}, notes)
    assert sheet.abilities[0].definition == "Far, and fast"


@pytest.mark.parametrize(
    "text",
    ["Might 35", "Bow (MA) or Sling (MA)", "Bow (MA), Heavy\nArmor (PF)", "Climb (PF) Gets up"],
)
def test_a_guess_is_flagged(text):
    reading = read(f"Ash\n{text}")

    assert [remark.ability for remark in reading.remarks] == [len(reading.sheet.abilities) - 1]


def test_the_tables_own_library_says_what_is_a_condition(table):
    limp = {"name": "Limp", "kind": "condition", "definition": "Walks slowly."}
    table.gm.does("library.add", ability=limp)

    sheet = table.player.asks("sheet.read", text="Ash\nLimp (d)\nLeap (d)").sheet

    assert [each.kind for each in sheet.abilities] == ["condition", "skill"]


def test_a_typed_update_changes_only_the_derived_quantities_that_it_states(table):
    ash = table.character("Ash\nSpeed Factor 2\nDamage Capacity 9")

    table.gm.does("character.update", character=ash.id, text="Ash\nSpeed Factor 5")

    sheet = table.gm.asks("character.sheet", character=ash.id)
    assert sheet.derived == {"speed_factor": 5, "damage_capacity": 9}


@pytest.mark.parametrize(
    ("typed", "attributes", "abilities"),
    [
        ("PF 4, Bite 3", {"PF": 4}, {"Bite": 3}),
        ("Bite 3 PF 4", {"PF": 4}, {"Bite": 3}),
        ("PF 4 Bite 3 Claw (PF)", {"PF": 4}, {"Bite": 3, "Claw": 4}),
        ("Sword 4 Dodge 3", {}, {"Sword": 4, "Dodge": 3}),
        ("sword 4/dodge:3", {}, {"sword": 4, "dodge": 3}),
        ("Sword, Dodge 3", {}, {"Sword": 1, "Dodge": 3}),
    ],
)
def test_a_quick_npc_is_made_as_it_was_previewed(table, typed, attributes, abilities):
    previewed = table.gm.asks("npc.read", abilities=typed).sheet
    (wolf,) = table.gm.does("npc.make", name="Wolf", abilities=typed).characters

    made = table.gm.asks("character.sheet", character=wolf)
    assert (previewed.attributes, levels(previewed), levels(made)) == (
        attributes,
        abilities,
        abilities,
    )
    assert attributes.get("PF", 0) == made.attributes.PF


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["Zoë", "½×", "É;;;\r\n|—|—|", "Ödön’s “Épée” – 3\r\n", MARSH_FOLK]
)
def test_a_file_is_decoded_however_it_was_saved(table, text, encoding):
    content = b64encode(text.encode(encoding)).decode()

    assert table.player.asks("file.decode", content=content).text == text


@pytest.mark.parametrize("content", [b64encode(b"PK\x03\x04\x00\x00").decode(), "é?"])
def test_what_is_no_text_file_is_refused(table, content):
    with pytest.raises(Refusal, match=r"not a text file|not Base64"):
        table.player.asks("file.decode", content=content)


@pytest.mark.parametrize("mark", ",;\t")
def test_a_first_cell_with_a_line_break_is_one_name(mark):
    rows = 'Name,Basis,Level\n"First\nAid",IN,4\nSwim,PF,3'.replace(",", mark)

    assert levels(read(rows).sheet) == {"First Aid": 4, "Swim": 3}


def test_a_quote_that_opens_a_line_of_prose_swallows_no_abilities():
    sheet = read('Wren\n"I never miss\nBow 5\nand I never will", she says.').sheet

    assert levels(sheet) == {"Bow": 5}
