import re
from pathlib import Path

from playwright.sync_api import expect

from support.pages import PHONE, WebTable, assert_accessible, button, card, panel, pick, tray

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_revolver_is_built_approved_fired_six_times_and_reloaded(server, windows):
    table = WebTable(server, windows, games=["in_media_res"])
    ann = table.seat("Ann")
    calla = table.character({"name": "Calla", "karma": 30}, ann)
    page, gm = ann.open("Sheets"), table.gm.open("Table")

    button(page, "Build a gift or skill").click()
    builder = page.get_by_role("dialog")
    builder.get_by_label("Start from").select_option("Weapon")
    builder.get_by_label("Name", exact=True).fill("Revolver")
    builder.get_by_label("Level", exact=True).fill("4")
    expect(panel(page, "Price")).to_contain_text("40 karma")
    builder.get_by_label("Add an option").fill("reloading")
    builder.get_by_label("Add an option").press("Enter")
    builder.get_by_label("Add an option").fill("all or nothing")
    builder.get_by_label("Add an option").press("Enter")
    expect(builder.get_by_role("button", name=re.compile("^All or nothing"))).to_have_count(0)
    button(builder, "Remove All or nothing").click()
    builder.get_by_label("Uses", exact=True).fill("6")
    expect(builder.get_by_label("Effort of reloading")).to_have_count(0)
    builder.get_by_label("Or time to reload").select_option("rounds")
    expect(builder.get_by_label("Time limit")).to_have_value("")
    builder.get_by_label("Effort of reloading").select_option("total_commitment")
    expect(panel(page, "Price")).to_contain_text("4 karma at 1 a level, with options of −13")
    assert_accessible(page)
    button(builder, "Send to the GM").click()

    button(panel(gm, "Waiting for you"), "Review and change").click()
    gm.get_by_role("dialog").get_by_label("Level", exact=True).fill("5")
    button(gm.get_by_role("dialog"), "Accept").click()
    abilities = panel(page, "Abilities")
    expect(abilities).to_contain_text("6 uses, reloaded in 1 round, reloading is total commitment")
    expect(page.get_by_role("article", name="Calla")).to_contain_text("25 karma")

    def fires(left):
        expect(pick(page, "Revolver")).to_contain_text(f"Costs 1 use (leaving {left})")
        button(tray(page), "Roll").click()
        expect(tray(page)).to_have_count(0)
        expect(abilities).to_contain_text(f"{left} of 6 uses")

    fires(left=5)
    for _ in range(4):
        ann.does("roll", character=calla, primary="Revolver")
    fires(left=0)
    expect(panel(page, "One-tap rolls")).to_contain_text("Not ready")
    roller = pick(page, "Revolver")
    button(roller, "Roll").click()
    expect(roller.get_by_role("alert")).to_have_text("Revolver is not ready: it must be reloaded.")
    assert sum(entry["type"] == "roll" for entry in ann.history()) == 6

    button(abilities, "Reload: Revolver").click()
    expect(abilities).to_contain_text("6 of 6 uses")
    expect(card(page)).to_contain_text("Calla reloads Revolver")
    button(page, "Use Revolver").click()

    # Only the GM is sent the record that makes a wild gift wait.
    luck = {"name": "Luck", "level": 1, "options": [{"option": "unreliable", "wild": "2d10"}]}
    table.gm.does("gift.build", character=calla, design=luck)
    row = abilities.get_by_role("listitem").filter(has_text="Luck")
    expect(row).to_contain_text("%")
    ann.does("roll", character=calla, primary="Luck")
    expect(row).not_to_contain_text("%")
    button(gm, "Still usable").click()
    expect(row).to_contain_text("%")
    for view in (page, gm):
        expect(view.get_by_text(re.compile("HP"))).to_have_count(0)


def test_a_ghost_haunts_by_the_gms_conditions_on_a_phone(table):
    ann = table.seat("Ann")
    ghost = table.character((EXAMPLES / "ghost.json").read_text(encoding="utf-8"), ann)
    page, gm = ann.open("Sheets", width=PHONE, theme="dark"), table.gm.open("Table")

    button(gm, "night: No").click()
    button(gm, "Half moon").click()
    expect(panel(page, "Abilities")).to_contain_text("Not ready: it needs night")
    expect(panel(page, "Abilities")).to_contain_text("level 5 by the moon")
    button(gm, "night: Yes").click()

    pick(page, "Creeping Dread", more=True)
    page.get_by_label("Dice pool").fill("6d10")
    tray(page).locator("button.roll").click()
    button(panel(gm, "Waiting for you"), "Success").click()
    expect(panel(page, "In effect")).to_contain_text("10 minutes left")

    panel(gm, "Gifts in effect").get_by_role("button", name="Spread").click()
    gm.get_by_label("Who or what catches it").fill("The <b>porter")
    button(gm.get_by_role("dialog"), "Spread").click()
    expect(panel(page, "In effect")).to_contain_text("The <b>porter has caught Creeping Dread")

    table.gm.does("roll", character=ghost, primary="Phase", ruling="success")
    expect(panel(page, "In effect")).to_contain_text("kept up, −1 on other rolls")
    assert_accessible(page)
    button(page, "End: Phase 8").click()
    expect(panel(page, "Abilities")).to_contain_text("Not ready: Phase must be in effect")

    button(page, "Grow").click()
    button(page, "Raise to 10 with karma: Moonlit Form").click()
    expect(panel(page, "Karma")).to_contain_text("Moonlit Form 10")
    expect(panel(page, "Karma")).to_contain_text("Left to spend6")
    assert_accessible(page)

    mine = {"name": "Mine", "level": 20, "options": [{"option": "delay", "seconds": 60}]}
    sapper = table.character({"name": "Sapper", "abilities": [mine]}, ann)
    (foe,) = table.gm.does("npc.make", name="Foe").characters
    planted = table.gm.does("roll", character=sapper, primary="Mine", targets=[foe])
    gm.get_by_role("button", name="Apply", exact=True).click()
    expect(card(gm, planted.seq)).to_contain_text(re.compile(r"Apply \d+ damage"))
    button(gm, "End: Sapper · Mine 20 on Foe").click()
    expect(card(gm, planted.seq)).to_contain_text("Ended before it landed: no damage")
    expect(card(gm, planted.seq)).not_to_contain_text("Apply")


def test_a_borigon_table_shows_nothing_of_in_media_res(server, windows):
    table = WebTable(server, windows, games=["borigon"])
    table.character("Pilot\nJet Pilot 3", table.seat("Ann"))
    page = table.gm.open("Sheets")

    button(page, "About Jet Pilot").click()
    pick(page, "Jet Pilot", more=True)
    expect(page.get_by_label("Exact difficulty")).to_be_visible()
    words = page.locator("body").inner_text().lower()

    assert not any(word in words for word in ("karma", "gift", "options", "dice pool"))
