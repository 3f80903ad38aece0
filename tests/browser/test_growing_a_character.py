"""History Points, inventing, learning and specials, as a player and a GM meet them."""

import re

from playwright.sync_api import expect

from support.pages import (
    PHONE,
    assert_accessible,
    card,
    dialog,
    feed,
    let_pass,
    panel,
    pick,
    press,
    show,
    tray,
)


def choose(place, label, option):
    place.get_by_label(label, exact=True).select_option(label=option)


def let_days_pass(gm, days):
    let_pass(gm, "Let some other time pass")
    dialog(gm).get_by_role("combobox").first.select_option(label="days")
    dialog(gm).get_by_role("spinbutton").fill(str(days))
    press(dialog(gm), "Let it pass")


def test_from_a_blank_sheet_through_invention_learning_a_special_a_guarantee_and_rest(table):
    ann = table.seat("Ann")
    player, gm = ann.open("Sheets"), table.gm.open("Table", theme="dark")
    queue, points = panel(gm, "Waiting for you"), panel(player, "History Points")

    press(player, "New character")
    press(dialog(player), "Build with HP")
    dialog(player).get_by_label("Name").fill("Wren")
    press(dialog(player), "Start building")
    for level in (0, 1, 2):
        press(player, f"PY {level}: Raise for 20 HP")
    press(player, "Take back PY 3")
    expect(points).to_contain_text("60 History Points (HP) to spend")
    press(points, "Library")
    press(dialog(player), "Danger Sense: Buy for 1 HP")
    expect(dialog(player)).to_contain_text("59 History Points")
    assert_accessible(player)
    press(dialog(player), "Close")
    press(panel(player, "Making this character"), "Send to the GM")
    expect(queue).to_contain_text("Worth 41 HP, with 59 HP left. within the budget of 100")
    press(points, "Library")
    press(queue, "Accept")
    expect(player.get_by_text("Not yet approved")).to_have_count(0)
    # Being approved does not close what the player has open.
    press(dialog(player), "Close")

    press(player, "Grow")
    press(points, "Invent")
    dialog(player).get_by_label("Name", exact=True).fill("Mind Whisper")
    dialog(player).get_by_label("What it lets the character do").fill("Speaks into a mind.")
    dialog(player).get_by_label("PY (Psychic Prowess)").check()
    expect(dialog(player)).to_contain_text("basic power (PY): it starts at level 2 and costs 2 HP")
    assert_accessible(player)
    press(dialog(player), "Send to the GM")

    queue.get_by_text("Criteria").click()
    queue.get_by_label("Any range, with no cooperation").check()
    queue.get_by_label("It takes time to learn").check()
    gm.reload()
    expect(queue).to_contain_text("a difficult power (PY): it starts at level 2 and costs 4 HP")
    assert_accessible(gm)
    press(queue, "Accept")

    press(player, "Mind Whisper: Buy for 4 HP")
    choose(dialog(player), "Pace", "Half of each day")
    expect(dialog(player)).to_contain_text("Learning it takes 89 days")
    press(dialog(player), "Buy")
    press(player, "Cut to 45 days for 4 HP")
    studies = panel(player, "Learning and research")
    expect(studies).to_contain_text("45 days to go")
    let_days_pass(gm, 30)
    expect(studies).to_contain_text("15 days to go")
    assert studies.get_by_role("progressbar").evaluate("bar => bar.position") == 30 / 45
    assert_accessible(player)
    let_days_pass(gm, 15)
    expect(feed(player)).to_contain_text("Wren has learned Mind Whisper.")

    press(player, "Mind Whisper 2: Raise for 4 HP")
    press(player, "Mind Whisper: Take a special")
    dialog(player).get_by_label("What it adds").fill("Reaches friends with ease.")
    choose(dialog(player), "In the rules", "A plus to the effect only")
    press(dialog(player), "Send to the GM")
    expect(queue).to_contain_text("A plus to the effect only")
    press(queue, "Accept")
    press(points, "Ledger")
    expect(dialog(player)).to_contain_text("100 gained, 53 spent, 47 left")
    assert_accessible(player)
    press(dialog(player), "Close")

    press(player, "Play")
    builder = pick(player, "Mind Whisper")
    choose(builder, "Mind Whisper special", "Reaches friends with ease.")
    choose(builder, "Difficulty", "Hard (−10)")
    builder.get_by_label("Guarantee success").check()
    press(builder, "Roll")
    expect(card(player)).to_contain_text("Success")
    (roll,) = [entry.roll for entry in ann.calls("entries?after=0").entries if "roll" in entry]
    assert (roll.result, roll.effect) == (1, 2)
    expect(card(player)).to_contain_text("Effect 2: how strongly it works")
    detriment = player.get_by_role("article", name="Wren").get_by_text(
        re.compile(r"^Psychic.* −\d+$")
    )
    expect(detriment.first).to_be_visible()
    assert_accessible(player)

    # The worst that the dice can do is 33 pips, and a night's rest takes off 16.
    for nights in (1, 2, 3):
        press(gm, "Rest")
        expect(feed(gm).get_by_text("Resting: Wren")).to_have_count(nights)
    expect(detriment).to_have_count(0)


def test_research_conditions_damage_and_the_tables_library_on_a_phone(table):
    ann = table.seat("Ann")
    ash = table.character("Ash\nPF: 2, MA: 1\nHP: 0\nSwimming 21 (PF)", ann)
    table.gm.does("library.pick", character=ash, entry="Phobia (basic)")
    table.gm.does("ability.buy_pips", character=ash, ability="Phobia", pips=20)
    player = ann.open("Sheets", width=PHONE, theme="dark")
    gm = table.gm.open("Table", width=PHONE)
    queue, sheet = panel(gm, "Waiting for you"), player.get_by_role("article", name="Ash")

    show(player, "Grow")
    sheet.locator("button.name:visible", has_text="Swimming").click()
    bank = sheet.get_by_role("button", name="Swimming: Bank a pip for 1 HP")
    expect(bank).to_have_class(re.compile("quiet"))
    table.gm.does("hp.award", characters=[ash], amount=3)
    expect(bank).not_to_have_class(re.compile("quiet"))
    press(sheet, "Swimming 21: Raise for 5 HP")
    expect(sheet.get_by_role("alert")).to_contain_text("2 short")
    press(gm, "Award")
    expect(gm.get_by_role("group", name="History Points a head, for the party")).to_be_visible()
    expect(gm.get_by_role("button", name="+1 History Point", exact=True)).to_be_visible()
    press(gm, "+2 History Points")
    expect(sheet.get_by_role("alert")).to_have_count(0)
    press(gm, "Award")
    press(dialog(gm), "Other…")
    dialog(gm).get_by_role("spinbutton").fill("1")
    press(dialog(gm), "Award")
    expect(gm.get_by_role("dialog")).to_have_count(0)
    bank.click()
    expect(sheet).to_contain_text("1 banked")
    press(sheet, "Swimming: Add a special")
    choose(dialog(player), "Start from an example", "Breath control: +1 with PF as a helper.")
    assert_accessible(player)
    press(dialog(player), "Send to the GM")
    queue.get_by_text("Change it").click()
    queue.get_by_label("Level that it would need").fill("5")
    expect(queue).to_contain_text("at −5 to the roll")
    assert_accessible(gm)
    press(queue, "Accept")
    expect(sheet.get_by_role("button", name="Roll the research")).to_be_visible()
    show(player, "Sheets")
    press(panel(sheet, "Research to roll"), "Roll the research")
    expect(sheet.get_by_label("This is the research roll")).to_be_checked()
    press(tray(sheet), "Roll")
    show(player, "Grow")
    expect(sheet.get_by_role("progressbar", name="Researching Swimming")).to_be_visible()
    let_days_pass(gm, 1500)
    show(player, "Sheets")
    press(sheet, "About Swimming")
    expect(sheet.get_by_role("list", name="Specials of Swimming")).to_contain_text("Breath control")

    press(gm, "More for Ash")
    press(dialog(gm), "Takes 1")
    expect(sheet.get_by_role("img", name="Health: 3 of 4")).to_be_visible()
    ann.does("roll", character=ash, primary="Phobia")
    expect(sheet).to_contain_text("Phobia: cannot act")
    assert_accessible(gm)
    press(gm, "End Phobia")
    press(gm, "More for Ash")
    press(dialog(gm), "Heals all")
    expect(sheet).not_to_contain_text("cannot act")
    expect(sheet.get_by_role("img", name="Health: 4 of 4")).to_be_visible()

    press(panel(gm, "Tools"), "Library")
    press(dialog(gm), "Add your own")
    dialog(gm).get_by_label("Name", exact=True).fill("Bad Knee <b>")
    choose(dialog(gm), "Kind", "Condition")
    dialog(gm).get_by_label("A disadvantage").check()
    dialog(gm).get_by_label("PF", exact=True).check()
    assert_accessible(gm)
    press(dialog(gm), "Save")
    expect(gm.get_by_role("dialog")).to_have_count(1)
    press(dialog(gm), "Close")
    press(panel(player, "Abilities"), "Library")
    press(dialog(player), "Bad Knee <b>: Ask the GM (0 HP)")
    queue.get_by_label("HP awarded for taking it").fill("4")
    press(queue, "Accept")
    expect(sheet).to_contain_text("It brings 4 HP")
    assert_accessible(player)
    press(sheet, "Bad Knee <b>: Take it")
    expect(sheet).to_contain_text("9 History Points")

    show(gm, "Sheets")
    press(gm, "About Swimming")
    press(gm, "Change how it works")
    choose(dialog(gm), "Grade", "Difficult")
    press(dialog(gm), "Change")
    gm.locator("summary", has_text="Speed Factor").click()
    gm.get_by_role("button", name="Change Speed Factor").click()
    dialog(gm).get_by_role("spinbutton").fill("7")
    press(dialog(gm), "Change")
    expect(sheet).to_contain_text("difficult · PF")
    expect(sheet).to_contain_text("Speed Factor 7")
    assert_accessible(gm)


def test_a_powers_research_roll_offers_no_guarantee_target_or_aim(table):
    ann = table.seat("Ann")
    ash = table.character("Ash\nPY: 2\nHP: 1\nScry 9 (PY)", ann)
    study = {"ability": "Scry", "way": "research", "special": {"text": "Hears too."}}
    table.gm.does("special.add", character=ash, **study)
    table.gm.does("fight.join", characters=[ash, table.character("Raider\nPF: 2")])
    player = ann.open("Sheets", width=PHONE)
    sheet = player.get_by_role("article", name="Ash")
    show(player, "Grow")
    expect(sheet).to_contain_text("1 History Point (HP) to spend")

    press(sheet, "Roll the research")

    expect(sheet.get_by_label("This is the research roll")).to_be_checked()
    expect(sheet.get_by_label("Guarantee success")).to_have_count(0)
    combat = tray(sheet).get_by_role("button", name=re.compile("^(Aim|Target|Other)"))
    expect(combat).to_have_count(0)
    sheet.get_by_label("This is the research roll").uncheck()
    expect(combat.first).to_be_visible()
    expect(sheet.get_by_label("Guarantee success")).to_be_visible()
