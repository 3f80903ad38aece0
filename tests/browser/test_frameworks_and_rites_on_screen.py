from playwright.sync_api import expect

from rollwire_rules.borigon.library.example_specials import EXAMPLE_SPECIALS
from rollwire_rules.shapes import plain
from support.gifts import gift, option
from support.pages import (
    PHONE,
    assert_accessible,
    button,
    dialog,
    fill_in,
    panel,
    press,
    show,
    tray,
)
from support.powers import RITUAL_TOOLS, example


def test_a_gift_gives_way_a_lost_prop_is_given_and_a_new_sheet_takes_a_rite(table):
    ann = table.seat("Ann")
    belt = [
        gift(name, option("modular", name=spelt, active=2))
        for name, spelt in (("Fire", "Belt"), ("Ice", "belt"), ("Gust", "Belt"))
    ]
    axe = gift("Axe", option("prop", name="Old Biter"))
    calla = table.character({"name": "Calla", "abilities": [*belt, axe]}, ann)
    dov = table.character("Dov\nClimbing 2", table.seat("Bo"))
    table.gm.does("npc.make", name="Imp")
    ann.does("prop.move", character=calla, ability="Axe")
    page, gm = ann.open("Sheets", width=PHONE), table.gm.open("Sheets")

    press(page, "Switch in for Ice: Gust")
    expect(button(page, "Switch in for Fire: Ice")).to_be_visible()
    assert_accessible(page)
    show(page, "Grow")
    press(page, "Build a gift or skill")
    dialog(page).get_by_label("Add an option").fill(": belt")
    expect(dialog(page).locator(".option-offers > button")).to_contain_text([": Belt"])
    expect(dialog(page).locator(".option-offers > button")).to_have_count(1)
    press(dialog(page), "Close")
    show(page, "Sheet")

    press(gm, "Give to: Axe")
    expect(dialog(gm).get_by_role("heading")).to_have_text("Give to: Old Biter")
    fill_in(gm, "Give to", To="Dov")
    expect(panel(page, "Abilities")).to_contain_text("Old Biter is lent out")
    press(gm, "Give to: Axe")
    expect(dialog(gm).get_by_role("option")).to_have_text(["None", "Calla", "Imp"])
    press(dialog(gm), "Close")

    table.gm.does("request.make", characters=[dov], visibility="gm")
    gm.get_by_role("button", name="Dov").first.click()
    press(gm, "Choose an ability")
    press(gm, "Use Axe")
    expect(button(tray(gm), "Answer the GM")).to_have_attribute("aria-pressed", "true")

    table.gm.does("defence.set", character=dov, ability="Axe")
    expect(button(gm, "Defence: Axe")).to_be_visible()
    table.gm.does("prop.move", character=dov, ability="Axe", to=calla)
    expect(button(gm, "Defence: Axe (not in hand)")).to_be_visible()

    show(gm, "Settings")
    house = panel(gm, "In Media Res")
    house.get_by_label("Twelfths of a level at half moon").fill("7")
    house.get_by_role("button", name="Save").click()
    expect(panel(gm, "Feed")).to_contain_text("at half moon” is now 7")

    ann.does("character.import", text="Mira\nPlanetary Ritual 3 (d) (MP)")
    show(gm, "Sheets")
    gm.get_by_role("button", name="Mira").click()
    press(gm, "Planetary Ritual")
    expect(gm.get_by_role("article", name="Mira")).to_contain_text("Not yet approved")
    press(gm, "Use the library's rules for it")
    expect(panel(gm, "Feed")).to_contain_text("changes its type and way of casting")


def test_a_ritual_waits_for_its_hour_and_a_smith_reworks_an_item(table):
    reworking = plain(EXAMPLE_SPECIALS["Smith Magic"][-1].special)
    smith_magic = example("Smith Magic", 40, specials=[reworking])
    ode = table.character(
        {
            "name": "Ode",
            "abilities": [example("Planetary Ritual", 40), smith_magic],
            "items": [
                {"name": name, "plus": 1}
                for name in (*RITUAL_TOOLS, *smith_magic["method"]["workshop"])
            ],
        }
    )
    table.gm.does("calendar.set", hour=21)
    table.gm.does("roll", character=ode, primary="Planetary Ritual")
    gm = table.gm.open("Sheets")
    rite, builder = (
        panel(gm, "Planetary Ritual, under way"),
        tray(gm),
    )

    expect(rite).to_contain_text("Its hour comes in 3 hours")
    press(rite, "Let 3 hours pass")
    press(rite, "Next step")
    expect(builder.get_by_role("list", name="Sum")).to_contain_text("Brazier +1")
    expect(builder.get_by_role("checkbox", name="Dagger +1")).to_be_visible()
    expect(builder.get_by_role("checkbox", name="Brazier +1")).to_have_count(0)
    press(gm, "Put away")

    press(gm, "Use Smith Magic")
    builder.get_by_label("Add pips to").select_option(label="Dagger")
    builder.get_by_label("Kilograms").fill("2")
    press(builder, "Begin")
    expect(panel(gm, "Feed")).to_contain_text("Ode begins: Smith Magic. It takes 2 days.")
