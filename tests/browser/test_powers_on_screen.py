import re

from playwright.sync_api import expect

from support.pages import PHONE, WebTable, assert_accessible, button, card, panel, pick, terms, tray
from support.powers import HOUR, RITUAL_TOOLS, example

# Levels so high that no die can fail, since these dice are the server's own.
ODE = {
    "name": "Ode",
    "attributes": {"PF": 2, "PY": 2, "MP": 3},
    "abilities": [
        {"name": "Smithing", "level": 20},
        {"name": "Endurance", "level": 3},
        example("Read Thoughts", 2),
        example("Planetary Ritual", 40),
        example("Gestures of Power", 40),
        example("Psychic Leader", 1),
    ],
    "items": [{"name": "Brazier", "plus": 2}, *({"name": name} for name in RITUAL_TOOLS[1:])],
}
TAM = {"name": "Tam", "attributes": {"PY": 3}, "abilities": [example("Read Thoughts", 4)]}


def test_an_item_is_crafted_used_and_handed_over_and_an_effect_wears_off(table):
    ann = table.seat("Ann")
    table.character(ODE, ann)
    table.character(TAM, table.seat("Bo"))
    page = ann.open(width=PHONE, theme="dark")
    builder, plusses = tray(page), panel(page, "Items and hung effects")

    button(page, "Use Smithing").click()
    button(plusses, "Craft an item").click()
    builder.get_by_label("Name").fill("Sword <b>")
    expect(builder).to_contain_text("Success 100%")
    button(builder, "Roll").click()
    button(plusses, "Add to roll: Sword <b>").click()
    pick(page, "Smithing")
    expect(terms(page)).to_contain_text(["Smithing", "Sword <b>"])
    button(builder, "Roll").click()
    recent = button(page, "Roll Smithing + Sword <b>")
    expect(recent).to_be_visible()

    button(page, "Use Smithing").click()
    button(plusses, "Hang an effect").click()
    expect(builder.get_by_role("alert")).to_contain_text("keep the effect up")
    button(page, "Helper: Endurance").click()
    builder.get_by_label("Name").fill("Steady")
    assert builder.get_by_label("Lasts", exact=True).bounding_box()["width"] >= 60
    assert_accessible(page)
    button(builder, "Roll").click()
    expect(plusses).to_contain_text("1 hour left")
    button(plusses, "Add to roll: Steady").click()
    pick(page, "Smithing", "Endurance").get_by_label("Sword <b>").check()
    expect(builder).to_contain_text("Steady (hung)")

    table.gm.does("clock.advance", seconds=HOUR)
    plusses.get_by_role("button", name=re.compile("^Sword")).click()
    assert_accessible(page)
    button(plusses, "Hand over").click()
    page.get_by_role("dialog").get_by_label("To").select_option(label="Tam")
    button(page.get_by_role("dialog"), "Hand over").click()

    expect(plusses).not_to_contain_text("Steady")
    expect(plusses).not_to_contain_text("Sword")
    expect(terms(page)).to_have_text(["Smithing 20", "Endurance 3"])
    expect(recent).to_have_count(0)


def test_psychics_join_a_rite_keeps_its_place_and_a_spell_reaches_a_world(table):
    ann, bo = table.seat("Ann"), table.seat("Bo")
    ode = table.character(ODE, ann)
    table.character(TAM, bo)
    page, tams = ann.open(), bo.open()
    builder, rite = tray(page), panel(page, "Planetary Ritual, under way")

    def time_passes():
        begun = page.get_by_role("list", name="Under way")
        expect(begun).to_contain_text("more")
        table.gm.does("clock.advance", seconds=600)
        begun.get_by_role("button", name="Go ahead").click()

    button(tams, "About Read Thoughts").click()
    button(tams, "Lend to Ode for one act").click()
    button(page, "Use Read Thoughts").click()
    builder.get_by_label("Tam +4", exact=True).check()
    builder.get_by_label("Concentration").fill("2")
    button(builder, "Begin").click()
    time_passes()
    expect(panel(tams, "Detriment")).to_contain_text("Gone in 2 hours, or 1 hour at rest.")

    button(page, "About Planetary Ritual").click()
    button(page, "Begin the rite").click()
    button(builder, "Roll").click()
    expect(rite).to_contain_text("next: Consecration")
    button(rite, "Next step").click()
    expect(terms(page)).to_contain_text(["Brazier"])
    button(builder, "Begin").click()
    time_passes()
    expect(rite).to_contain_text("Result of Consecration: +")
    assert_accessible(page)

    button(page, "Use Gestures of Power").click()
    expect(builder.get_by_text("Costs")).to_have_count(1)
    expect(builder.get_by_label("World reached")).to_have_count(0)
    button(builder, "More").click()
    builder.get_by_label("World reached").select_option(label="Psychic (+70 effect)")
    button(builder, "Make the spell last").click()
    expect(builder.get_by_label("Name")).to_have_value("Ward off injury")
    button(page, "Helper: MP").click()
    button(builder, "Roll").click()
    expect(panel(page, "Items and hung effects")).to_contain_text("Ward off injury")
    spell = ann.history()[-1]["roll"]
    assert (spell["character"], spell["effect"] - spell["result"]) == (ode, 70)


def test_a_power_with_a_spell_and_a_rite_is_written_by_hand(table):
    tam = table.character(TAM)
    page = table.gm.open("Sheets")
    button(page, "Grow").click()
    button(page, "Give an ability").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Name").fill("Knots")
    dialog.get_by_label("MP (Mystical Prowess)").check()
    dialog.get_by_label("Style of magic").select_option(label="Spirit magic")
    dialog.get_by_label("Has spells, a rite").check()
    button(dialog, "Add a spell").click()
    dialog.get_by_role("group", name="Spell 1").get_by_label("Name").fill("Bind")
    button(dialog, "Add a step").click()
    step = dialog.get_by_role("group", name="Step 1")
    step.get_by_label("Name").fill("Tie")
    step.get_by_label("Takes", exact=True).fill("5")
    step.get_by_label("Items that add their plus").fill("Cord, Knife")
    assert_accessible(page)
    button(dialog, "Give it").click()

    button(page, "Play").click()
    button(page, "About Knots").click()
    expect(page.get_by_role("list", name="Steps of Knots")).to_contain_text(
        "5 minutes · Cord, Knife"
    )
    forecast = table.gm.asks("roll", character=tam, primary="Knots")
    assert "Spell: Bind." in forecast["remarks"]
    assert sum(line["value"] for line in forecast["effect_lines"]) == 100


def test_a_favorable_result_is_ruled_on_at_a_table_without_borigon(server, windows):
    table = WebTable(server, windows, games=["in_media_res"])
    pilot = table.character("Pilot\nJet Pilot 3", table.seat("Ann"))

    def rolls_until_favorable():
        while True:
            roll = table.gm.does("roll", character=pilot, primary="Jet Pilot")["roll"]
            if roll.get("unexpected") == "favorable":
                return

    for _ in range(2):
        rolls_until_favorable()
    page = table.gm.open("Table")
    queue = panel(page, "Waiting for you")
    button(queue, "+1 Jet Pilot").first.click()
    expect(card(page)).to_contain_text("Pilot's Jet Pilot rises to 4.")

    favorable = queue.get_by_role("listitem").filter(has_text="Favorable")
    button(favorable, "A new ability, or something else…").click()
    page.get_by_label("A new ability called").fill("Weather Eye")
    assert_accessible(page)
    button(page, "Rule so").click()

    expect(card(page)).to_contain_text("Pilot gains Weather Eye 1.")
    expect(favorable).to_have_count(0)
