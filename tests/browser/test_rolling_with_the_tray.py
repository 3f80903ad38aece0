"""What is on screen is what is rolled, and no choice outlives its roll."""

import pytest
from playwright.sync_api import expect

from support.pages import (
    PHONE,
    assert_accessible,
    attack,
    button,
    card,
    dialog,
    panel,
    pick,
    press,
    roll,
    terms,
    tray,
)

SCOUT = {
    "name": "Scout",
    "attributes": {"PF": 4, "MA": 4},
    "abilities": [{"name": "Listen", "level": 6}, {"name": "Spear", "level": 3}],
    "items": [{"name": "Ear trumpet", "plus": 2}],
}


@pytest.fixture
def ann(table):
    ann = table.seat("Ann")
    ann.character = table.character(SCOUT, ann)
    return ann


@pytest.fixture
def foes(table, ann):
    foes = [table.character(f"{name}\nPF: 1\nAxe 2") for name in ("Raider", "Hound")]
    table.gm.does("fight.join", characters=[ann.character, *foes])
    table.gm.does("fight.show", characters=foes)
    return foes


def rolls_of(table):
    """Each roll's visibility, and the values in its sum, but for the lift of a miracle."""
    rolls = [entry.roll for entry in table.gm.history() if "roll" in entry]
    return [
        (each.visibility, [line.value for line in each.lines if line.label != "Miracle"])
        for each in rolls
    ]


def whom_attacked(table):
    entries = [entry for entry in table.gm.history() if "contests" in entry]
    return [[contest.target for contest in entry.contests] for entry in entries]


def test_no_choice_outlives_its_roll_and_a_recent_roll_is_what_its_button_says(table, ann):
    page = ann.open(width=PHONE)
    expect(button(page, "Use Listen")).to_have_accessible_description("6 51%")
    expect(button(page, "Use Listen")).to_be_in_viewport()

    pick(page, "Listen", "Spear").get_by_label("Ear trumpet").check()
    page.get_by_label("Difficulty").select_option("hard")
    page.get_by_label("Who sees it").select_option("gm")
    expect(terms(page)).to_contain_text(["Listen 6", "Spear 3", "Ear trumpet +2", "Hard task"])
    assert_accessible(page)
    button(page, "Roll").dblclick(delay=60)
    expect(tray(page)).to_have_count(0)
    roll(page, "Listen")
    press(page, "Roll Listen + Spear + Ear trumpet")

    expect(page.get_by_title("Open the feed")).to_contain_text("private")
    assert rolls_of(table) == [("gm", [6, 3, 2, -10]), ("public", [6]), ("gm", [6, 3, 2])]


@pytest.mark.parametrize("who", ["player", "gm"])
def test_the_usual_way_answers_a_request_whose_terms_cannot_be_chosen_or_kept(table, ann, who):
    page = (ann if who == "player" else table.gm).open("Sheets")
    pick(page, "Listen").get_by_label("Difficulty").select_option("easy")
    asking = {"primary": "Listen", "band": "hard", "visibility": "blind"}
    table.gm.does("request.make", characters=[ann.character], **asking)

    expect(terms(page)).to_have_text(["Listen 6", "Hard task −10"])
    expect(tray(page).get_by_role("combobox")).to_have_count(0)
    expect(tray(page)).to_contain_text("Seen by: The GM alone")
    press(page, "Roll")
    expect(tray(page)).to_have_count(0)
    expect(panel(page, "The GM asks for a roll")).to_have_count(0)
    roll(page, "Listen")

    assert rolls_of(table) == [("blind", [6, -10]), ("public", [6])]

    asked = table.gm.does("request.make", characters=[ann.character], **asking)
    expect(pick(page, "Listen")).to_contain_text("Seen by: The GM alone")
    table.gm.does("entry.undo", seq=asked.seq)
    expect(tray(page).get_by_label("Who sees it")).to_have_value("blind")
    page.reload()
    expect(terms(page)).to_have_text(["Listen 6"])
    expect(tray(page).get_by_label("Who sees it")).to_have_value("blind")


def test_a_player_can_roll_for_themselves_first_and_answer_with_a_pinned_roll(table, ann):
    ears = {"type": "roll", "character": ann.character, "primary": "Listen", "helpers": ["Spear"]}
    ann.does("roll.save", name="Ears", roll=ears)
    asking = {"primary": "Listen", "band": "hard", "visibility": "gm"}
    table.gm.does("request.make", characters=[ann.character], **asking)
    page = ann.open()

    press(pick(page, "Listen"), "Answer the GM: Listen")
    expect(terms(page)).to_have_text(["Listen 6"])
    press(page, "Roll")
    press(page, "Roll Ears as asked")

    expect(panel(page, "The GM asks for a roll")).to_have_count(0)
    assert rolls_of(table) == [("public", [6]), ("gm", [6, 3, -10])]


def test_a_foe_that_comes_back_disguised_is_not_joined_to_its_old_cards_or_targets(
    table, ann, foes
):
    raider, _ = foes
    page = ann.open()
    attack(page, "Spear", "Raider")
    swing = table.gm.does("roll", character=raider, primary="Axe")
    old_face = card(page, swing.seq).locator(".avatar")
    table.gm.does("character.look", character=raider, colour="teal")
    table.gm.does("sheet.correct", character=raider, record=raider, field="name", value="Rolf")
    expect(button(page, "Roll Spear at Rolf")).to_be_visible()
    expect(old_face).to_contain_class("hue-teal")

    table.gm.does("fight.show", character=raider, shown=False)
    table.gm.does("character.disguise", character=raider, name="Beggar")
    table.gm.does("character.look", character=raider, colour="violet")
    table.gm.does("fight.show", character=raider)

    expect(panel(page, "Fight").locator(".hue-violet")).to_be_visible()
    expect(button(pick(page, "Spear"), "Beggar")).to_be_visible()
    expect(button(page, "Roll Spear")).to_be_visible()
    expect(old_face).to_contain_class("hue-crimson")


def test_a_target_is_remembered_for_that_ability_while_it_stands(table, ann, foes):
    raider, hound = foes
    page = ann.open(width=PHONE, theme="dark")

    attack(page, "Spear", "Raider")
    roll(page, "Listen")
    page.reload()
    press(pick(page, "Spear"), "Aim +1")
    expect(terms(page)).to_have_text(["Spear 3", "Careful aim +1"])
    assert_accessible(page)
    press(page, "Attack Raider")
    expect(button(page, "Roll Spear at Raider")).to_be_visible()

    expect(button(pick(page, "Spear"), "Attack Raider")).to_be_visible()
    press(panel(page, "Items and hung effects"), "Craft an item")
    expect(button(tray(page), "Roll")).to_be_visible()
    press(page, "Put away")

    table.gm.does("damage.down", character=raider, down=True)
    expect(panel(page, "Fight")).to_contain_text("Raider, down")
    expect(button(pick(page, "Spear"), "Roll")).to_be_visible()
    expect(terms(page)).to_have_text(["Spear 3"])
    press(page, "Other…")
    for name in ("Hound", "Raider · down"):
        tray(page).get_by_label(name).check()
    press(page, "Attack Hound and Raider")

    expect(tray(page)).to_have_count(0)
    assert whom_attacked(table) == [[raider], [raider], [hound, raider]]

    press(pick(page, "Listen", more=True), "Hound")
    press(page, "Pin")
    press(page, "Pin it")
    press(page, "Put away")
    expect(button(page, "Roll Listen at Hound")).to_be_visible()


def test_a_player_asks_to_be_asked_and_defends_in_one_tap(table, ann, foes):
    page = ann.open(width=PHONE)
    press(page, "No defence")
    dialog(page).get_by_label("Defends with").select_option(label="Spear 3")
    expect(page.get_by_text("Defence: Spear")).to_be_attached()
    dialog(page).get_by_label("Ask me each time").click()
    press(dialog(page), "Done")
    expect(button(page, "Defence: Spear, ask me")).to_be_visible()

    table.gm.does("roll", character=foes[0], primary="Axe", targets=[ann.character])
    press(panel(page, "Raider attacks"), "Roll Spear")

    expect(panel(page, "Raider attacks")).to_have_count(0)
    assert "won" in table.gm.history()[-1].contests[0]


def test_in_a_simultaneous_scene_an_attack_is_declared_and_taken_back(table, ann, foes):
    table.gm.does("settings.change", section="fight_rules", values={"simultaneous": True})
    page = ann.open(width=PHONE)
    strip = panel(page, "Fight")
    expect(strip).to_contain_text("Declare what you do")

    press(pick(page, "Spear"), "Hound")
    press(page, "Declare: Attack Hound")
    expect(strip).not_to_contain_text("Declare what you do")
    press(strip, "Take back Spear against Hound")

    expect(strip).not_to_contain_text("Declared")
    assert [entry.type for entry in table.gm.history()[-2:]] == ["roll", "fight.withdraw"]
    assert whom_attacked(table) == []

    table.gm.does("fight.next")
    press(pick(page, "Spear"), "Hound")
    press(page, "Declare: Attack Hound")
    expect(strip).to_contain_text("Declared")
    table.gm.does("character.remove", character=foes[-1])
    table.gm.does("fight.resolve")
    expect(panel(page, "For you")).to_contain_text("lapses")

    table.gm.does("fight.next")
    expect(panel(page, "For you")).to_contain_text("Declare what")
    table.gm.does("damage.down", character=ann.character)
    expect(panel(page, "For you")).not_to_contain_text("Declare what")


def test_drafts_survive_escape_and_a_look_at_another_sheet(table, ann):
    table.character("Guide\nListen 4", table.seat("Bo"))
    page = ann.open(width=PHONE)
    press(page, "Notes")
    page.get_by_label("Private notes").fill("Owes a favour.")

    press(page, "Party")
    press(page, "New character")
    page.get_by_label("Sheet text").fill("Twin")
    page.keyboard.press("Escape")
    press(page, "New character")
    expect(page.get_by_label("Sheet text")).to_have_value("Twin")
    page.keyboard.press("Escape")

    press(page, "Guide's sheet")
    press(page, "Notes and file")
    press(page, "Back to the party")
    press(page, "Scout's sheet")
    press(page, "Notes")
    expect(page.get_by_label("Private notes")).to_have_value("Owes a favour.")


def test_a_long_sheet_has_a_chance_for_each_ability_on_any_page_or_found_by_name(table):
    bo = table.seat("Bo")
    skills = [{"name": f"Lore {number}", "level": 6} for number in range(1, 131)]
    table.character({"name": "Sage", "abilities": skills}, bo)
    page = bo.open()

    press(page, "1 to 60 of 130: show others")
    expect(button(page, "Use Lore 120")).to_have_accessible_description("6 51%")
    page.get_by_label("Find an ability").fill("lore 130")
    expect(button(page, "Use Lore 130")).to_have_accessible_description("6 51%")


def test_escape_throws_the_choices_away_and_a_held_enter_does_not_roll(table, ann):
    page = ann.open()
    pick(page, "Listen", "Spear")
    page.keyboard.press("Escape")
    expect(button(page, "Use Listen")).to_be_focused()

    for _ in range(2):
        page.keyboard.down("Enter")
        expect(terms(page)).to_have_text(["Listen 6"])
    page.keyboard.up("Enter")
    expect(tray(page)).to_contain_text("51%")

    assert rolls_of(table) == []
