import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollwire_rules.borigon.skill_parts import SkillSheet
from rollwire_rules.in_media_res.parts import options_of
from rollwire_rules.refusal import Refusal
from support.reading import read

SCORES = "PF: 2, MA: 3, IN: 1, IU: 4, PY: 2, MP: 1"
RANGER = f"""Ranger Zoë
{SCORES}
HP: 20
Tracking 3 (d) (IN + IU): Follows a trail: even a cold one.
Bow (MA) (b), Climbing (PF), and Far Sight (PY) (e).
"""


def read_one(line):
    (ability,) = read(f"Someone\n{SCORES}\n{line}").sheet.abilities
    return ability


@pytest.mark.parametrize(
    ("line", "name", "kind", "grade", "level"),
    [
        ("Sailing 3 (d)", "Sailing", "skill", "difficult", 3),
        ("Grudge (D) 2", "Grudge", "skill", "difficult", 2),
        ("C++ 2", "C++", "skill", "basic", 2),
        ("Sailing 3 (d) - handles a boat", "Sailing", "skill", "difficult", 3),
        ("Sailing 3", "Sailing", "skill", "basic", 3),
        ("Sailing (PF + MA + IN + IU)", "Sailing", "skill", "basic", 3),
        ("Sums (in or iu)", "Sums", "skill", "basic", 4),
        ("Lore (Old Roads) (IN) (d)", "Lore (Old Roads)", "skill", "difficult", 1),
        ("Lore (Old Roads) of Wales (IN)", "Lore (Old Roads) of Wales", "skill", "basic", 1),
        ("Guild (b) (XY)", "Guild (XY)", "skill", "basic", 1),
        ("7 League Stride (PF)", "7 League Stride", "skill", "basic", 2),
        ("Juggler, difficult", "Juggler", "skill", "difficult", 1),
        ("Rain Dance, Basic Spirit Magic Power", "Rain Dance", "power", "basic", 1),
        ("Hunch (PP) (e)", "Hunch", "power", "extreme", 2),
        ("Charm (MP + 2)", "Charm", "power", "basic", 3),
        ("Charm (MP) +1", "Charm", "power", "basic", 2),
        ("Ordained (Condition) (MP) (b)", "Ordained", "condition", "basic", 1),
        ("Admired 5 (condition) (d)", "Admired", "condition", "difficult", 5),
        ("Dread + 5 (e)", "Dread", "skill", "extreme", 6),
        ("Fervour (e) (mystical) + 10", "Fervour (mystical)", "skill", "extreme", 11),
        ("Phobia (geese) (d)", "Phobia (geese)", "condition", "difficult", 1),
        ("Night Vision (IN) (d)", "Night Vision", "skill", "difficult", 1),
        ("Allergy (psychic) (b)", "Allergy (psychic)", "skill", "basic", 1),
        ("Hunch, basic psychic power", "Hunch", "power", "basic", 2),
        ("Conditions: Limp (d)", "Limp", "condition", "difficult", 1),
        ("**Sailing 5** (PF)", "Sailing", "skill", "basic", 5),
        ("**Skills** Sailing 5", "Sailing", "skill", "basic", 5),
        ("Sailing (PF), level 5", "Sailing", "skill", "basic", 5),
        ("Sailing (MA) (5)", "Sailing", "skill", "basic", 5),
        ("Sailing [PF](d) 5", "Sailing", "skill", "difficult", 5),
        ("Sailing MA d 5", "Sailing", "skill", "difficult", 5),
        ("Sailing,MA,5", "Sailing", "skill", "basic", 5),
        ("Sailing 5 Difficult", "Sailing", "skill", "difficult", 5),
        ("Sailing: 5", "Sailing", "skill", "basic", 5),
        ("Sailing\n5", "Sailing", "skill", "basic", 5),
        ("Visual Basic 3", "Visual Basic", "skill", "basic", 3),
        ("Area 51 Lore (IN)", "Area 51 Lore", "skill", "basic", 1),
        ("Karma 3 (d)", "Karma", "skill", "difficult", 3),
        ("Lore: Heraldry (IN)", "Lore: Heraldry", "skill", "basic", 1),
        ("St. Elmo's Fire (MP)", "St. Elmo's Fire", "power", "basic", 1),
        ("• Sailing (d, MA): 4", "Sailing", "skill", "difficult", 4),
    ],
)
def test_an_ability_is_read_however_it_is_spelled(line, name, kind, grade, level):
    ability = read_one(line)

    assert (ability.name, ability.kind, ability.grade, ability.level) == (name, kind, grade, level)


@pytest.mark.parametrize(
    "line",
    [
        "PF: 2, MA: 3",
        "pf 2 ma 3",
        "PF=2; MA=3.",
        "PF of 2 and MA of 3",
        "PF: 2 (+1), MA: 3 [+2]",
        "PF - 2 | MA - 3",
        "PF\t2\tMA\t3",
        "Attributes: Physical Fitness (PF): 2, Mechanical Aptitude 3",
    ],
)
def test_the_attribute_line_takes_any_punctuation(line):
    sheet = read(f"Someone\n{line}").sheet

    assert (sheet.attributes, sheet.notes) == ({"PF": 2, "MA": 3}, ())


@pytest.mark.parametrize(
    "line",
    [
        "Ageless",
        "Age 31",
        "Page 2",
        "Prerequisites: Sailing (MA) 3, PF 2",
        "Starting gold: 12",
        "Sanity: 55",
        "Owes the guild 300",
        "Lives at 12",
        "Term 2: Mends a sail daily.",
        "She is good with the Bow (MA)",
        "Equipment: Rope 2, Sword (d)",
        "Her wits (IN) are her fortune",
        "Price: 12",
        "Renown: +2 pips.",
        "Headcount: 3,200.",
        "Pace: 4 leagues a day (2 at night).",
        "Tall, quiet, aged 30",
        "In 1204 she left home",
    ],
)
def test_any_other_line_is_kept_as_a_note_and_reported_by_number(line):
    reading = read(f"Someone\n\n{line}")

    assert (reading.sheet.notes, reading.sheet.abilities) == ((line,), ())
    assert [(remark.line, remark.text) for remark in reading.remarks] == [(3, line)]


def test_a_sentence_after_an_ability_is_a_note_and_no_part_of_its_name():
    sheet = read("Someone\nBow (MA) (d). Never misses twice").sheet

    assert (sheet.abilities[0].name, sheet.notes) == ("Bow", ("Never misses twice",))


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("Bow (MA), Shield (b) (MA) and Marching (PF).", ["Bow", "Shield", "Marching"]),
        ("Charm (MP) +1 and Shield (b)", ["Charm", "Shield"]),
        ("Bow 3 and Shield 2", ["Bow", "Shield"]),
        ("Cloak and Dagger 2", ["Cloak and Dagger"]),
        ("Lore (Stars) and Omens (IN)", ["Lore (Stars) and Omens"]),
    ],
)
def test_and_parts_two_abilities_only_after_a_tag_or_a_level(line, names):
    assert [each.name for each in read(f"Someone\n{line}").sheet.abilities] == names


def test_a_json_sheet_is_read_in_any_letter_case_and_with_nulls():
    ability = {
        "NAME": "Hunch",
        "Kind": "Power",
        "grade": "Difficult",
        "basis": ["pp"],
        "level": None,
    }
    text = json.dumps(
        {"Name": "Ash", "attributes": {"py": 2}, "abilities": [ability], "notes": None}
    )

    (hunch,) = read(text).sheet.abilities

    assert (hunch.kind, hunch.grade, hunch.basis, hunch.level) == ("power", "difficult", ("PY",), 2)


def test_whatever_trails_the_attributes_is_kept_as_a_note():
    assert read(f"Someone\n{SCORES}. 13").sheet.notes == ("13",)


def test_a_page_number_under_an_ability_is_not_its_level():
    assert read("Someone\nBow (MA) (d)\n17").sheet.notes == ("17",)


def test_a_whole_sheet():
    reading = read(RANGER)

    sheet = reading.sheet
    assert (sheet.name, SkillSheet.of(sheet).history_points) == ("Ranger Zoë", 20)
    levels = {ability.name: ability.level for ability in sheet.abilities}
    assert levels == {"Tracking": 3, "Bow": 3, "Climbing": 2, "Far Sight": 2}
    assert sheet.abilities[0].definition == "Follows a trail: even a cold one."
    assert [remark.ability for remark in reading.remarks] == [3]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Sailing 3 (d)", "Unnamed"),
        (f"{SCORES}\nSailing 3", "Unnamed"),
        (f"Unit 47\n{SCORES}", "Unit 47"),
        ("Unit 47\nPF: 2\nMA: 3", "Unit 47"),
        (f"{SCORES}\nName: Ash", "Ash"),
        ("Name: Unit 47", "Unit 47"),
        ("# Ash\n## Skills", "Ash"),
        ("Name\tAsh", "Ash"),
        ("The Long Road\nName: Ash    Player: me", "Ash"),
        ("Character Sheet\nAsh", "Ash"),
        ("Ash, level 3 ranger", "Ash"),
        ("Ash, the Bold", "Ash, the Bold"),
        ("Ash\tElf\tRanger", "Ash"),
        ("Saved: 2023-03-14\nSailing 3", "Unnamed"),
        ("Captain Powers", "Captain Powers"),
        ("Skills\nSailing 3", "Unnamed"),
        ("These are the folk of the marsh.\nSailing 3", "Unnamed"),
        (f"These are the folk of the marsh.\nMarsh Folk\n{SCORES}", "Marsh Folk"),
    ],
)
def test_the_name_line(text, name):
    assert read(text).sheet.name == name


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + RANGER,
        RANGER.replace("\n", "\r\n"),
        RANGER.replace("\n", "\r"),
        RANGER.replace("\n", "  \n\n"),
        RANGER.replace(" ", "\u00a0"),
        RANGER.replace("ë", "e\u0308"),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(saved):
    assert read(saved).sheet == read(RANGER).sheet


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ash\nPF: 2\nPF: 3", "Line 3: PF is given as 2 and as 3"),
        ("Ash\nPF: 2.5, MA: 1", "Line 2: PF: 2.5"),
        ("Ash\nPF: -1, MA: 1", "Line 2: PF: -1"),
        ("Ash\nBow (d) (e)", "Line 2: One ability is marked both"),
        (f"Ash\n{'x' * 101} (d)", "Line 2: name"),
        (
            "Ash\n" + "".join(f"Bow{n} 1\n" for n in range(501)),
            "Line 502: A sheet or a list has at most 500",
        ),
        ("Ash\n" + "Bow 1\n" * 1001, "Line 1002: A sheet or a list has at most 500"),
        ("Ash\n" + "PF 1\n" * 3000, "Line 3001: A sheet has at most 3000 lines"),
        (" \n", "empty"),
        ("Ash\n" + "x" * 5001, "Line 2: It is longer than 5000"),
        ("Ash\n" + "Tall\n" * 1001, "Line 1002: A sheet has at most 1000 notes"),
        ('{"name": "Ash", "attributes": {"PY": 1, "PP": 2}}', "two spellings"),
        ('```json\n{\n "name": "Ash"\n}\n```', "Line 2: This looks like JSON"),
        ('{"name": "Ash",\n "abilities": [}', "Line 2, column 16"),
        ('{"name": "Ash", "abilities": [{"name": "Bow", "level": 1.5}]}', "abilities.0.level"),
        ('{"name": "Ash", "name": "Elm"}', "given twice"),
        (
            '{"name": "Ash", "abilities": [{"name": "PF", "kind": "attribute"}]}',
            "under `attributes`",
        ),
        ('{"name": ' + "[" * 5000, "too deep"),
    ],
)
def test_a_sheet_that_cannot_be_read_says_where_and_why(text, message):
    with pytest.raises(Refusal, match=message):
        read(text)


def test_a_null_counts_as_left_out():
    hunch = '{"name": "Hunch", "kind": null, "basis": ["PY"]}'

    assert read('{"name": "Ash", "abilities": null}').sheet.abilities == ()
    assert read(f'{{"name": "Ash", "abilities": [{hunch}]}}').sheet.abilities[0].kind == "power"


def test_a_json_sheet_needs_only_names():
    abilities = [{"name": "Bow", "basis": ["MA"]}, {"name": "Hunch", "basis": ["PY"]}]
    text = json.dumps({"name": "Ash", "attributes": {"MA": 3}, "abilities": abilities})

    sheet = read(text).sheet

    assert [(each.kind, each.level) for each in sheet.abilities] == [("skill", 3), ("power", 0)]


PIECES = ["PF", "mp", "HP", "(", ")", "(d)", "(e)", "+", ":", ",", " ", "\n", "3", "²", "İn", "Bow"]
PIECES += [
    "\t",
    "|",
    '"',
    "**",
    "# ",
    "- ",
    "[",
    "]",
    ".",
    ";",
    "Name",
    "Level",
    "Skills",
    "and",
    "ſ",
]


@given(st.text() | st.lists(st.sampled_from([*PIECES, " or ", "{", "9" * 30])).map("".join))
def test_any_text_gives_a_sheet_or_a_refusal(text):
    try:
        assert read(text).sheet.name
    except Refusal as refusal:
        assert refusal.message


@pytest.mark.parametrize("wanted", [True, False])
def test_an_optional_part_can_be_given_as_a_flag(wanted):
    wand = {"name": "Wand", "options": [{"option": "prop", "user_selection": wanted}]}

    (ability,) = read(json.dumps({"name": "Ash", "abilities": [wand]})).sheet.abilities

    assert (options_of(ability)[0].user_selection is not None) is wanted


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Sword4", {"Sword": 4}),
        ("SWORD4", {"SWORD": 4}),
        ("Long Sword12 (d)", {"Long Sword": 12}),
        ("Sword4(d)", {"Sword": 4}),
        ("Sword4, Dodge3", {"Sword": 4, "Dodge": 3}),
        ("Sword4 Dodge3", {"Sword": 4, "Dodge": 3}),
        ("3 Swim", {"Swim": 3}),
        ("3 Swim (d)", {"Swim": 3}),
        ("- 3 Swim, 2 First Aid, 4 Tactics", {"Swim": 3, "First Aid": 2, "Tactics": 4}),
        ("Skills: 3 swim", {"swim": 3}),
    ],
)
def test_a_level_that_is_joined_on_or_comes_first_is_read_and_flagged(line, expected):
    reading = read(f"Someone\n{SCORES}\n{line}")

    assert {each.name: each.level for each in reading.sheet.abilities} == expected
    flagged = [each for each in reading.remarks if "read as its level" in each.message]
    assert [each.ability for each in flagged] == list(range(len(expected)))


@pytest.mark.parametrize("name", ["M16", "RPG7", "Base64", "Python3", "7 League Stride"])
def test_a_number_that_belongs_to_a_name_stays_in_it(name):
    ability = read_one(f"{name} 5")

    assert (ability.name, ability.level) == (name, 5)


@pytest.mark.parametrize("line", ["Age19", "3 Gold", "2 years at sea", "Gear: 1 Rope", "3 Daggers"])
def test_a_count_or_a_detail_stays_a_note(line):
    assert read(f"Someone\n{SCORES}\n{line}").sheet.abilities == ()


def test_a_count_that_could_be_a_level_says_so_and_is_one_click_from_it():
    (remark,) = read(f"Someone\n{SCORES}\n3 Locks").remarks

    assert "could be a count" in remark.message
    assert (remark.candidate.name, remark.candidate.level) == ("Locks", 3)


@pytest.mark.parametrize("name", ["Goblin2", "7 Macaw"])
def test_a_first_line_with_such_a_number_is_still_the_name(name):
    assert read(f"{name}\nBite 3").sheet.name == name


@pytest.mark.parametrize(
    "text",
    [
        "\x1b[1;32mMira\x1b(B\x1b[m\nPF: \x1b[38;5;208m2\x1b[0m\n\x1b[31mBow 3\x1b[0m\x1b[K",
        "\x1b]8;;https://example.org\x1b\\Mira\x1b]8;;\x07\nPF: 2\nBow 3",
        '\x1b[1m{\x1b[0m"name": \x1b[32m"Mira"\x1b[0m, "attributes": {"PF": 2},'
        ' "abilities": [{"name": "Bow", "level": 3}]}',
    ],
)
def test_a_sheet_from_a_terminal_is_read_without_its_codes(text):
    sheet = read(text).sheet

    assert (sheet.name, sheet.attributes, sheet.notes) == ("Mira", {"PF": 2}, ())
    assert [(each.name, each.level) for each in sheet.abilities] == [("Bow", 3)]


@pytest.mark.parametrize("between", [",", ";", "\t"])
@pytest.mark.parametrize(
    "title", ["Party roster", "Sheet1", "Skills export 2026", "Borigon Character Sheet v2"]
)
@pytest.mark.parametrize(("row", "name"), [("Mira,,\n", "Mira"), ("", "Unnamed")])
def test_a_spreadsheets_title_is_a_note_and_not_the_name(title, row, name, between):
    text = f"{title},,\n,,\n{row}Skill,Level,Grade\nBow,3,d"

    sheet = read(text.replace(",", between)).sheet

    assert (sheet.name, sheet.notes) == (name, (title,))
    assert [(each.name, each.level) for each in sheet.abilities] == [("Bow", 3)]


@pytest.mark.parametrize(
    ("top", "name"),
    [
        ("Character Sheet: Mira", "Mira"),
        ("Character sheet for Mira,,", "Mira"),
        ("Mira - Character Sheet", "Mira"),
        ("Franz List", "Franz List"),
    ],
)
def test_a_name_is_taken_out_of_a_title_and_not_mistaken_for_one(top, name):
    assert read(f"{top}\n{SCORES}\nBow 3").sheet.name == name


def test_a_singular_label_gives_the_kind_of_one_ability(table):
    text = "Mara\nGift: Flight 3\nSkill: Bow 2\nCondition: in poor health"
    sheet = table.character(text).sheet

    read = [(each["name"], each["kind"], each["level"]) for each in sheet["abilities"]]
    assert read == [("Flight", "gift", 3), ("Bow", "skill", 2)]
    assert sheet["notes"] == ["Condition: in poor health"]
