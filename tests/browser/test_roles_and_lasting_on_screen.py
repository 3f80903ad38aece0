from playwright.sync_api import expect

from support.gifts import gift, option
from support.pages import PHONE, assert_accessible, button, card, panel, tray, unfold_modifiers
from support.powers import HOUR
from support.roles import CLIMB, ESP


def test_a_links_readiness_and_choices_are_on_the_sheet_and_in_the_builder(table):
    ann = table.seat("Ann")
    shape = gift(
        "Shape",
        option("variable_options", kind="limitations", points=3),
        option("limited_uses", uses=1, reload="rounds"),
    )
    bolt = gift("Bolt", option("linked", to=["Shape"]))
    table.character({"name": "Calla", "abilities": [bolt, shape]}, ann)
    page = ann.open("Sheets", width=PHONE)
    roller = tray(page)

    button(page, "Use Bolt").click()
    expect(roller).to_contain_text("at least 3 in limitations")
    roller.get_by_label("Add an option").fill("all or nothing")
    roller.get_by_label("Add an option").press("Enter")
    expect(roller.get_by_role("group", name="All or nothing −3")).to_be_visible()
    expect(roller).to_contain_text("Options so far: −3 enhancements 0, limitations −3")
    assert_accessible(page)
    roller.locator("button.roll").click()

    expect(panel(page, "Abilities")).to_contain_text(
        "its link Shape is not ready: it must be reloaded"
    )


def test_a_delayed_hung_effect_is_offered_only_while_it_holds(table):
    ann = table.seat("Ann")
    options = [
        option("delay", seconds=HOUR),
        option("added_requirements", condition=50, when="night"),
    ]
    sheet = {"name": "Ode", "abilities": [ESP | {"options": options}, CLIMB]}
    ode = table.character(sheet, ann)
    hang = {"name": "Sight", "lasts": 2 * HOUR}
    table.gm.does(
        "roll", character=ode, primary="ESP", helpers=["Climb"], hang=hang, ruling="success"
    )
    page, gm = ann.open("Sheets"), table.gm.open("Table")
    roller = tray(page)

    button(page, "Use Climb").click()
    expect(page.get_by_text("starts in 1 hour, for 2 hours")).to_be_visible()
    expect(roller.get_by_text("Sight +1")).to_have_count(0)
    table.gm.does("clock.advance", seconds=HOUR)
    expect(roller.get_by_text("Sight +1")).to_be_visible()

    button(gm, "night: No").click()
    expect(card(page)).to_contain_text("Ode's Sight ends: it needs night.")
    expect(roller.get_by_text("Sight +1")).to_have_count(0)


def test_the_gm_pushes_a_modifier_until_the_end_of_the_next_turn(table):
    ann = table.seat("Ann")
    scout = table.character("Scout\nClimbing 3", ann)
    table.gm.does("fight.join", characters=[scout])
    page, gm = ann.open("Sheets", width=PHONE), table.gm.open("Table")
    bucket = unfold_modifiers(gm)

    bucket.get_by_label("Lasts").select_option(label="Until the end of their next turn")
    button(gm, "Pick Scout alone").click()
    button(bucket, "Push −2").click()
    expect(page.locator(".modifier")).to_contain_text("until the end of their next turn")

    ann.does("fight.done", character=scout)
    expect(page.locator(".modifier")).to_have_count(0)
