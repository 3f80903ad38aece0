import re
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from support.pages import PHONE, assert_accessible, button, card, dialog, let_pass, press, show

WREN = "Wren\nBow 4"
LOOK = "Change the look of Wren"


def double_click(page, target, gap_ms=135):
    """Two separate clicks, as two taps are. The browser is not told that they belong together."""
    target.click(trial=True)
    target.evaluate(
        """async (target, gap) => {
            const { x, y } = target.getBoundingClientRect();
            const at = { bubbles: true, cancelable: true, detail: 1, clientX: x + 9, clientY: y + 9 };
            const [first, second] = [new PointerEvent("click", at), new PointerEvent("click", at)];
            // A busy machine must not stretch the gap.
            Object.defineProperty(second, "timeStamp", { value: first.timeStamp + gap });
            target.dispatchEvent(first);
            await new Promise((resolve) => setTimeout(resolve, gap));
            document.elementFromPoint(at.clientX, at.clientY).dispatchEvent(second);
        }""",
        gap_ms,
    )


def test_a_double_click_acts_once_even_when_another_button_takes_the_place(table):
    table.character("Scout\nClimbing 4", table.seat("Ann"))
    rolls = [table.gm.does("dice.roll", formula="1d6").seq for _ in range(3)]
    gm = table.gm.open()

    double_click(gm, button(gm, "Rest"))
    double_click(gm, button(gm, f"Undo entry {rolls[1]}"))
    let_pass(gm, "+1 hour")

    expect(gm.get_by_title("Game time").first).to_have_text("Day 1, 09:00")
    types = [entry.type for entry in table.gm.history() if entry.seq > rolls[-1]]
    assert types == ["party.rest", "entry.undo", "clock.advance"]


def test_a_pressed_button_says_that_it_rests_and_then_acts_again(table):
    rest = button(table.gm.open(), "Rest")
    # Unlike a test's other clicks, a MouseEvent has its true date.
    click = """(button) => {
        button.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
        return button.ariaDisabled;
    }"""

    for _ in range(2):
        assert rest.evaluate(click) == "true"
        expect(rest).to_be_enabled()

    expect(rest.page.get_by_title("Game time").first).to_have_text("Day 1, 16:00")


def test_back_closes_a_dialog_then_returns_to_the_last_view_then_leaves(table):
    page = table.seat("Ann").open(width=PHONE)
    current = page.get_by_role("navigation", name="Views").locator("[aria-current]")
    press(page, "Menu")
    press(dialog(page), "Close")
    show(page, "Feed")
    press(page, "Menu")

    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(current).to_have_text("Feed")

    press(page, "Menu")
    press(dialog(page), "Close")
    page.go_back()
    expect(current).to_contain_text("Sheet")
    page.go_back()
    expect(page).to_have_url("about:blank")


def test_a_player_crops_a_portrait_and_the_table_sees_it_on_cards(table):
    ann = table.seat("Ann")
    wren = table.character(WREN, ann)
    page, watcher = ann.open(width=PHONE), table.spectator.open()
    photo, file = Image.new("RGB", (3000, 1000), "red"), BytesIO()
    photo.paste("blue", (0, 0, 1000, 1000))
    photo.save(file, "PNG")

    press(page, LOOK)
    chooser = dialog(page).get_by_label("Portrait", exact=True)
    chooser.set_input_files({"name": "me.png", "mimeType": "image/png", "buffer": b"words"})
    expect(dialog(page).get_by_role("alert")).to_contain_text("cannot read that as a picture")
    chooser.set_input_files({"name": "me.png", "mimeType": "image/png", "buffer": file.getvalue()})
    dialog(page).locator("canvas").hover(position={"x": 20, "y": 100})
    page.mouse.down()
    page.mouse.move(PHONE - 1, 200, steps=3)
    page.mouse.up()
    press(dialog(page), "Green")
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        assert_accessible(page)
    press(dialog(page), "Save")
    expect(page.get_by_role("dialog")).to_have_count(0)
    ann.does("roll", character=wren, primary="Bow")

    expect(card(watcher).locator(".avatar.hue-green img")).to_have_js_property("naturalWidth", 256)
    portrait = ann.connect().records[wren].portrait
    kept = table.server.request("GET", f"/api/portraits/{portrait}", ann.token).content
    red, _, blue = Image.open(BytesIO(kept)).convert("RGB").getpixel((128, 128))
    assert blue > 200 > red


@pytest.mark.parametrize(("motion", "tumbles"), [("no-preference", 1), ("reduce", 0)])
def test_only_a_new_die_tumbles_and_its_sound_can_be_turned_off(table, motion, tumbles):
    ann = table.seat("Ann")
    wren = table.character(WREN, ann)
    ann.does("roll", character=wren, primary="Bow")
    page = table.spectator.open(reduced_motion=motion)
    expect(card(page)).to_contain_text("Wren rolls Bow")
    assert not page.locator(".landing").count()
    page.evaluate(
        """() => {
            Object.assign(window, { thrown: 0, notes: 0 });
            OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => notes++;
            addEventListener("animationstart", (event) => {
                if (event.animationName === "throw" && event.target.closest(".feed")) thrown++;
            });
        }"""
    )
    press(page, "Menu")

    def roll():
        seq = ann.does("roll", character=wren, primary="Bow").seq
        expect(card(page, seq).locator(".headline:not(.landing)")).to_be_attached()
        return page.evaluate("notes")

    heard = roll()
    assert heard > 0 and page.evaluate("thrown") == tumbles
    press(dialog(page), "Turn the dice's sound off")
    assert roll() == heard


def test_a_refusal_has_labels_in_place_of_field_names(table):
    gm = table.gm.open()
    assert table.gm.sends("clock.advance", seconds=-1).error.message.startswith("seconds: ")
    gm.evaluate(
        """() => {
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (text) {
                send.call(this, text.replace('"seconds":86400', '"seconds":-1'));
            };
        }"""
    )

    let_pass(gm, "+1 day")

    expect(gm.get_by_role("alert")).to_have_text(re.compile("^How long: "))


def test_a_player_fetches_no_gm_screen_and_built_files_are_kept_for_good(table):
    page = table.seat("Ann").open()

    fetched = page.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")

    built = [url.removeprefix(table.url) for url in fetched if url.endswith((".js", ".css"))]
    assert built and not any("GmScreen" in path or "Builder" in path for path in built)
    for path in built:
        response = table.server.request("GET", path)
        assert "immutable" in response.headers["Cache-Control"]
        assert "light-dark(" not in response.text
    assert table.server.request("GET", "/").headers["Cache-Control"] == "no-cache"


def test_a_new_character_survives_escape_until_it_is_sent(table):
    gm = table.gm.open("Sheets")
    typed = dialog(gm).get_by_role("textbox").first
    press(gm, "New character")
    typed.fill(WREN)

    gm.keyboard.press("Escape")
    press(gm, "New character")

    expect(typed).to_have_value(WREN)
    press(dialog(gm), "Add character")
    expect(button(gm, LOOK)).to_be_visible()
    press(gm, "New character")
    expect(typed).to_have_value("")


def test_a_length_of_time_has_room_and_names_no_unit_in_its_label(table):
    gm = table.gm.open(width=PHONE)

    let_pass(gm, "Let some other time pass")

    assert dialog(gm).get_by_label("How long", exact=True).bounding_box()["width"] >= 60
    expect(dialog(gm).get_by_label("How long: unit")).to_have_value("60")
