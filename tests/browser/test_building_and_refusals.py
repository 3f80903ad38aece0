import re

from playwright.sync_api import expect

from support.pages import PHONE, WebTable, assert_accessible, dialog, panel, press

# A path such as design.level, a snake_case name, or an id.
PROGRAMS_WORDS = re.compile(r"[a-z]\.[a-z0-9]|[a-z]_[a-z]|-[0-9a-f]{6}")


def open_builder(server, windows, **options):
    table = WebTable(server, windows, games=["in_media_res"])
    ann = table.seat("Ann")
    table.character({"name": "Calla", "karma": 30}, ann)
    page = ann.open("Sheets", **options)
    press(page, "Build a gift or skill")
    return page, dialog(page)


def test_options_are_grouped_with_what_they_do_and_their_worth(server, windows):
    page, builder = open_builder(server, windows, width=PHONE)
    reach = builder.get_by_role("group", name="What it reaches")

    expect(reach.get_by_role("button", name="Minimum range")).to_have_accessible_name(
        "Minimum range It cannot be used up close. −2 a level beyond touch"
    )
    expect(builder.get_by_role("group").locator(".option-offers > button")).to_have_count(33)
    assert_accessible(page)
    builder.get_by_label("Add an option").fill("money")
    expect(builder.locator(".option-offers > button")).to_contain_text(["Costly"])


def test_start_from_keeps_a_typed_name_and_replaces_its_own(server, windows):
    _, builder = open_builder(server, windows)
    start, name = builder.get_by_label("Start from"), builder.get_by_label("Name", exact=True)

    start.select_option("Armor")
    start.select_option("Weapon")
    expect(name).to_have_value("Weapon")
    name.fill("Ghost walk")
    start.select_option("Phase")
    start.select_option("Movement")

    expect(name).to_have_value("Ghost walk")
    expect(builder).to_contain_text("range 3 meters")


def test_a_refused_design_is_told_by_labels_and_titles(server, windows):
    page, builder = open_builder(server, windows)
    problem = panel(page, "Price").get_by_role("alert")
    builder.get_by_label("Name", exact=True).fill("Bolt")
    builder.get_by_label("Level", exact=True).fill("5000")
    expect(problem).to_contain_text("Level: ")
    expect(problem).not_to_contain_text(PROGRAMS_WORDS)

    builder.get_by_label("Level", exact=True).fill("2")
    builder.get_by_role("button", name="Limited uses").click()
    builder.get_by_label("Uses", exact=True).fill("-4")
    expect(problem).to_contain_text("Limited uses, Uses: ")
    expect(problem).not_to_contain_text(PROGRAMS_WORDS)


def test_builders_are_fetched_only_when_wanted_and_then_take_the_focus(table):
    ann = table.seat("Ann")
    table.character("Wren\nHP: 20\nBow 4", ann)
    page = ann.open("Sheets")
    expect(page.get_by_role("article", name="Wren")).to_contain_text("Bow")
    fetched = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    code = "".join(page.request.get(url).text() for url in fetched if url.endswith(".js"))

    assert "Reconnecting" in code
    for words in ("Start from", "Add an option", "Remove ability", "Take a special"):
        assert words not in code
    press(page, "Build a gift or skill")
    expect(dialog(page).get_by_label("Start from")).to_be_focused()
