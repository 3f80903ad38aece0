"""The GM's screen, with a player at a phone on the other end."""

import json
import re

import pytest
from playwright.sync_api import expect

from support.gifts import gift, option
from support.pages import (
    PHONE,
    assert_accessible,
    button,
    card,
    dialog,
    feed,
    fill_in,
    from_menu,
    let_pass,
    panel,
    pick,
    press,
    show,
    unfold_modifiers,
)

SCOUT = "Scout\nPF: 2, IN: 3\nClimbing 4 (PF), Listen 6, Sneak 7"
GUIDE = "Guide\nPF: 1, IN: 1\nListen 4"


@pytest.fixture
def ann(table):
    ann = table.seat("Ann")
    ann.character = table.character(SCOUT, ann)
    return ann


def test_modifiers_go_from_waiting_to_seen_to_spent_and_presets_have_keys(table, ann):
    guide_id = table.character(GUIDE, table.seat("Bo"))
    gm = table.gm.open("Table")
    bucket, party = unfold_modifiers(gm), panel(gm, "Party")
    scout, guide = (party.get_by_role("listitem", name=name) for name in ("Scout", "Guide"))

    button(scout, "Pick Scout alone").press("Enter")
    button(bucket, "Push −2").press("Enter")
    expect(scout).to_contain_text(re.compile("away.*−2 Circumstances next roll.?waiting"))
    expect(guide).not_to_contain_text("Circumstances")

    player = ann.open(width=PHONE, theme="dark")
    sheet = player.get_by_role("article", name="Scout")
    expect(sheet).to_contain_text("−2 Circumstances next roll")
    expect(scout).to_contain_text(re.compile("online.*next roll.?seen"))
    ann.does("roll", character=ann.character, primary="Climbing")
    expect(scout).to_contain_text("−2 Circumstances spent")
    expect(sheet.locator(".modifier")).to_have_count(0)

    table.gm.does("defence.set", character=guide_id, ability="Listen")
    table.gm.does("modifier.push", characters=[guide_id], value=-1, label="Mud")
    ann.does("roll", character=ann.character, primary="Sneak", targets=[guide_id])
    expect(guide).to_contain_text("−1 Mud spent")
    expect(scout).not_to_contain_text("spent")

    bucket.get_by_label("Why").fill("Smoke")
    bucket.get_by_label("Lasts").select_option(label="A length of time…")
    bucket.get_by_label("How long", exact=True).fill("2")
    bucket.get_by_label("Another value").fill("-7")
    bucket.get_by_label("Only for this ability").select_option("Climbing")
    press(bucket, "Save as a preset")
    preset = bucket.get_by_role("button", name="−7 Smoke")
    expect(preset).to_be_visible()
    bucket.get_by_label("Why").press("1")
    expect(bucket.get_by_label("Why")).to_have_value("1")
    bucket.get_by_label("Why").fill("")
    press(scout, "Pick Scout alone")
    gm.keyboard.press("1")
    expect(sheet.locator(".modifier")).to_have_text(["−7 Smoke Climbing only, 2 minutes left"])
    let_pass(gm, "+1 minute")
    expect(sheet).to_contain_text("1 minute left")

    dragged = gm.evaluate_handle("new DataTransfer()")
    preset.dispatch_event("dragstart", {"dataTransfer": dragged})
    macro = json.loads(dragged.evaluate("dragged => dragged.getData('text/plain')"))
    assert (macro["type"], macro["name"], macro["command"]["value"]) == ("rollwire", "−7 Smoke", -7)

    scout.get_by_role("button", name="−7 Smoke").click()
    fill_in(gm, "Change", Value="3", Only_for_this_ability="Sneak")
    expect(sheet).to_contain_text("+3 Smoke Sneak only")
    bucket.get_by_label("Why").fill("Fog")
    bucket.get_by_label("On the whole scene").check()
    press(bucket, "Push −1")
    expect(bucket).to_contain_text("−1 Fog until removed")
    assert_accessible(gm)
    press(scout, "Withdraw Smoke")
    expect(sheet.locator(".modifier")).to_have_text(["−1 Fog"])


def test_a_request_finds_an_absent_player_and_ends_in_one_summary(table, ann):
    table.character(GUIDE, table.seat("Bo"))
    gm = table.gm.open("Table")
    requests = panel(gm, "Requests")

    press(gm, "Ask for a roll")
    gm.get_by_label("Keep the difficulty hidden").check()
    fill_in(gm, "Ask", Suggested_primary="Listen", What_for="The cellar", Difficulty="Hard")
    expect(requests.get_by_text("pending")).to_have_count(2)

    player = ann.open(width=PHONE)
    prompt = panel(player, "The GM asks for a roll")
    expect(prompt).to_contain_text("The cellar")
    expect(prompt).not_to_contain_text("Hard")
    expect(player).to_have_title(re.compile(r"^\(1\) "))
    assert_accessible(player)
    press(prompt, "Roll Listen")
    expect(prompt).to_have_count(0)
    expect(requests.get_by_text("pending")).to_have_count(1)
    press(requests, "Roll Listen")
    summary = feed(gm).get_by_role("region", name="Summary: The cellar")
    expect(summary).to_contain_text(re.compile("Scout.*Guide"))
    scouts = next(each for each in table.gm.history() if each.get("summary")).summary.answers[0]
    first_summary = summary.last.locator("p").first
    as_rolled = first_summary.text_content()
    amendment = table.gm.does("roll.amend", seq=scouts.seq, difficulty=100)
    expect(first_summary).to_contain_text(re.compile(r"Scout Success \(\+\d{2,}\)"))
    table.gm.does("entry.undo", seq=amendment.seq)
    expect(first_summary).to_have_text(as_rolled)
    table.gm.does("entry.undo", seq=scouts.seq)
    expect(first_summary).to_have_text("Scout Undone")
    button(requests, "Call it off").press("Enter")
    expect(prompt).to_have_count(0)
    expect(requests).to_have_count(0)
    assert gm.evaluate("document.activeElement !== document.body")

    scry = gift("Scry", option("prop", name="Glass"), time="minutes")
    witch = table.character({"name": "Witch", "abilities": [scry]})
    asked = table.gm.does("request.make", characters=[ann.character], primary="Scry")
    table.gm.does("prop.move", character=witch, ability="Scry", to=ann.character)
    press(player, "Use Scry")
    expect(button(player, "Answer the GM: Scry")).to_have_attribute("aria-pressed", "true")
    press(player, "Put away")
    table.gm.does("request.close", asked=asked.seq)
    press(gm, "Ask for a roll")
    fill_in(gm, "Ask", Suggested_primary="Scry")
    press(prompt, "Begin Scry")
    expect(prompt).to_contain_text("Scry is begun")
    expect(prompt.get_by_role("button")).to_have_count(0)
    press(player, "Give up Scry")
    press(requests, "Call it off")

    press(gm, "Quick NPC")
    fill_in(gm, "Make", Name="Sentry", Abilities="Listen 3")
    press(gm, "Opposed roll")
    fill_in(gm, "Ask both", Actor="Scout", Defender="Sentry")
    expect(prompt).to_contain_text("The other side rolls first")
    press(requests, "Choose an ability")
    fill_in(gm, "Roll", Primary="Listen 3")
    press(prompt, "Choose an ability")
    builder = pick(player, "Sneak")
    expect(button(builder, "Answer the GM")).to_have_attribute("aria-pressed", "true")
    press(builder, "Roll")
    expect(card(gm)).to_contain_text("Opposed by Sentry")
    expect(player.locator("body")).not_to_contain_text("Opposed by")


def test_under_the_books_procedure_the_gm_judges_a_roll_before_the_die(table, ann):
    gm, player = table.gm.open("Settings"), ann.open()
    order_of_play = panel(gm, "Order of play")
    expect(order_of_play).to_contain_text("House rules")
    order_of_play.get_by_label("The book's procedure").check()
    press(order_of_play, "Save")
    this_table = panel(gm, "This table")
    this_table.get_by_label("Borigon").uncheck()
    press(this_table, "Save")
    expect(panel(gm, "Speed and capacities")).to_have_count(0)
    assert_accessible(gm)
    show(gm, "Table")
    queue = panel(gm, "Waiting for you")

    builder = pick(player, "Sneak", "Listen")
    builder.get_by_label("Why these abilities?").fill("I move when he coughs")
    press(builder, "Ask the GM")
    expect(queue).to_contain_text("I move when he coughs")
    expect(queue).to_contain_text("13 − d10")
    queue.get_by_label("First helper").select_option(label="None")
    queue.get_by_label("Applicability").fill("-2")
    expect(queue).to_contain_text("Success 41%")
    assert_accessible(gm)
    press(queue, "Roll the die")
    expect(card(player)).to_contain_text(re.compile("Applicability.?−2"))
    expect(feed(player)).not_to_contain_text("wants to roll")

    ann.does("roll", character=ann.character, primary="Listen")
    press(queue.get_by_role("listitem").filter(has_text="wants to roll"), "Rule so")
    expect(card(player)).to_contain_text("Ruled with no d10")
    ann.does("roll", character=ann.character, primary="Listen")
    press(queue, "Decline")
    fill_in(gm, "Decline", Reason="You are deafened")
    expect(card(player)).to_contain_text("You are deafened")
    press(player, "Send again")
    press(queue, "Decline")
    fill_in(gm, "Decline", Reason="Still deafened")
    expect(card(player)).to_contain_text("Still deafened")
    press(player, "Fix and resend")
    dialog(player).get_by_label("First helper").select_option(label="Sneak 7")
    player.reload()
    press(player, "Fix and resend")
    expect(player.locator("[aria-label=Tray]")).to_have_count(0)
    press(dialog(player), "Ask the GM")
    expect(queue.get_by_role("list", name="Sum")).to_contain_text("Sneak 7")
    expect(button(player, "Fix and resend")).to_have_count(0)

    table.gm.does("request.make", characters=[ann.character], primary="Sneak")
    ann.does("roll", character=ann.character, primary="Sneak", by_word=True)
    expect(player.locator(".costs").get_by_text("Your answer is with the GM")).to_be_visible()

    guide = table.character(GUIDE, owner=ann)
    ann.does("roll", character=ann.character, primary="Sneak", targets=[guide])
    expect(queue).to_contain_text("Target: Guide")
    table.gm.does("character.remove", character=guide)
    expect(queue.get_by_text("no longer there")).to_have_text([re.compile("cannot be done now")])


def test_a_fight_the_calendar_and_a_rest(table, ann, windows):
    table.character("Ogre\nPF: 3, IN: 0\nClub 4")
    gm, player = table.gm.open("Table"), ann.open(width=PHONE)
    time = gm.get_by_title("Game time").first
    fight, strip = panel(gm, re.compile("Fight · round")), panel(player, "Fight")

    let_pass(gm, "Set the date")
    dialog(gm).get_by_label("Names of the months").wait_for()
    fill_in(gm, "Set the date", Names_of_the_months="Frost, Thaw", Year="812", Day="30", Hour="20")
    press(gm, "Rest")
    expect(time).to_contain_text("1 Thaw 812, 04:00")

    from_menu(gm, "Ogre", "Duplicate…")
    fill_in(gm, "Duplicate")
    expect(panel(gm, "Your characters")).to_contain_text("Ogre 2")
    press(gm, "Pick Ogre alone")
    press(panel(gm, "Party"), "Start a fight")
    fill_in(gm, "Start")
    expect(strip.get_by_role("listitem")).to_have_text(["Scout, unhurt"])
    press(fight, "Show Ogre, not yet seen")
    expect(strip.get_by_role("listitem")).to_contain_text(["Ogre", "Scout"])
    from_menu(gm, "Scout", "Move up")
    expect(strip.get_by_role("listitem")).to_contain_text(["Scout", "Ogre"])
    press(strip, "Use an action of Scout")
    expect(fight).to_contain_text("1 action left")
    assert_accessible(player)
    press(strip, "End turn")
    expect(fight.locator("[aria-current]")).to_contain_text("Ogre")
    press(fight, "Next round")
    expect(strip).to_contain_text(re.compile("Your turn Round 2.*2 of 2 actions"))
    expect(time).to_contain_text("04:00:06")
    windows.expect_errors("ERR_INTERNET_DISCONNECTED", "WebSocket")
    player.context.set_offline(True)
    expect(player.get_by_role("banner")).to_contain_text("Reconnecting… What you do now is sent")
    press(player, "Damage or heal Scout")
    expect(dialog(player).get_by_role("group", name="Heals")).to_be_visible()
    press(dialog(player), "Close")
    press(strip, "End turn")
    press(fight, "Next round")
    expect(time).to_contain_text("04:00:12")
    player.context.set_offline(False)
    expect(player.locator("body")).to_contain_text("That was for round 2, and it is round 3 now.")
    expect(strip).to_contain_text("Your turn Round 3")
    press(fight, "End the fight")
    expect(strip).to_have_count(0)
    let_pass(gm, "+1 round")
    expect(time).to_contain_text("04:00:18")

    from_menu(gm, "Ogre 2", "Give to…")
    fill_in(gm, "Assign", Owner="Ann")
    expect(panel(gm, "Party")).to_contain_text("Ogre 2")


def test_a_new_sheet_is_looked_over_and_a_slow_gift_is_given_its_time(table):
    gift = {"name": "Forge", "kind": "gift", "level": 3, "time": "hours"}
    bo = table.seat("Bo")
    smith = bo.does("character.import", text=json.dumps({"name": "Smith", "abilities": [gift]}))
    gm = table.gm.open("Table", width=PHONE, theme="dark")

    press(gm, "Look at the sheet")
    expect(gm.get_by_role("article", name="Smith")).to_contain_text("Forge")
    show(gm, "Table")
    press(panel(gm, "Waiting for you"), "Accept")
    expect(panel(gm, "Party")).not_to_contain_text("Not yet approved")
    bo.does("roll", character=smith.character, primary="Forge")
    queue = panel(gm, "Waiting for you")
    expect(queue).to_contain_text("Smith: Forge needs 1 hour")
    expect(gm).to_have_title(re.compile(r"^\(1\) "))
    assert_accessible(gm)
    press(queue, "Let the time pass")

    expect(queue).to_contain_text("Smith: Forge needs no more time")
    expect(gm.get_by_title("Game time").first).to_contain_text("01:00")


def test_a_long_roster_is_searched_and_never_hides_whoever_is_picked(table):
    for name in ("Wolf", *(f"Rat {letter}" for letter in "abcdefghijklmnopqrstuvwxyz")):
        table.character(name)
    roster = panel(table.gm.open("Table"), "Your characters")
    expect(roster.get_by_role("listitem")).to_have_count(25)

    roster.get_by_label("Find by name").fill("wol")
    press(roster, "Pick Wolf alone")
    roster.get_by_label("Find by name").fill("rat z")

    expect(roster.get_by_role("listitem")).to_have_text([re.compile("Wolf"), re.compile("Rat z")])


def test_private_dice_are_revealed_and_a_shared_screen_shows_no_secret(table, ann):
    table.character("Doppelganger\nMimic 9")
    hidden = {"value": -3, "label": "Poisoned", "hidden": True}
    table.gm.does("modifier.push", characters=[ann.character], **hidden)
    table.gm.does("preset.save", **hidden)
    gm, player = table.gm.open("Table"), ann.open()

    press(player, "Plain dice")
    dice = player.get_by_role("form", name="Plain dice")
    dice.get_by_label("Dice", exact=True).fill("200d6")
    press(dice, "Throw")
    expect(dice).to_contain_text("At most 100 dice")
    dice.get_by_label("Dice", exact=True).fill("4d6kh3+2")
    dice.get_by_label("Who sees them").select_option(label="The GM alone")
    press(dice, "Throw")
    expect(card(player)).to_contain_text("Only the GM sees")
    card(gm).get_by_role("button", name="Reveal").click()
    expect(card(player).locator(".face")).to_have_count(4)
    expect(card(player).locator("s.face")).to_have_count(1)

    press(gm, "Plain dice")
    gm.get_by_label("Who sees them").select_option(label="The GM alone")
    press(gm, "d20")
    expect(card(gm)).to_contain_text("d20")
    secrets = re.compile("Poisoned|Doppelganger")
    expect(gm.locator("body")).to_contain_text(secrets)
    gm.get_by_label("Hide secrets").check()
    expect(gm.locator("body")).not_to_contain_text(secrets)
    expect(feed(gm)).not_to_contain_text("d20")
    press(gm, "Push +1")
    expect(player.get_by_role("article")).to_contain_text("+1 Circumstances")
    gm.get_by_label("Hide secrets").uncheck()
    expect(panel(gm, "Your characters")).to_contain_text("Doppelganger")
