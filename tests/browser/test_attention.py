import json
from io import BytesIO
from urllib.parse import urljoin

import pytest
from PIL import Image
from playwright.sync_api import expect

from support.fighting import RAIDER, THAREK
from support.pages import PHONE, assert_accessible, button, dialog, panel, pick, press, show

# Headless Chromium never hides a tab, and has neither a motor nor a screen to keep on.
DEVICE = """
    window.buzzes = 0;
    navigator.vibrate = () => ++buzzes;
    window.locks = [];
    navigator.wakeLock.request = async (type) => {
        const lock = { type, released: false, release: () => { lock.released = true; } };
        locks.push(lock);
        return lock;
    };
    window.notified = [];
    const { showNotification } = ServiceWorkerRegistration.prototype;
    ServiceWorkerRegistration.prototype.showNotification = async function (title, details) {
        await showNotification.call(this, title, details);
        notified.push(title);
    };
    window.hide = (hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    };
"""
NOTIFICATIONS = """async () => {
    const shown = await (await navigator.serviceWorker.getRegistration())?.getNotifications();
    return (shown ?? []).map(({ title, body }) => [title, body]);
}"""


@pytest.fixture
def ann(table):
    ann = table.seat("Ann")
    ann.character = table.character(json.dumps(THAREK), ann)
    return ann


def on_a_phone(person, view=None, **options):
    return person.open(view or "Sheet", width=PHONE, script=DEVICE, **options)


def banners(page):
    return panel(page, "For you").locator(".banner")


def push(table, character, label, **more):
    terms = {"value": -2, "label": label, "lasts": "until_removed"}
    return table.gm.does("modifier.push", characters=[character], **terms, **more)


def eventually(page, expression, wanted):
    for _ in range(200):
        if page.evaluate(expression) == wanted:
            return
        page.wait_for_timeout(100)
    assert page.evaluate(expression) == wanted


def test_a_co_gm_who_is_a_player_again_is_not_told_of_what_others_had_declined(table, ann):
    bo = table.seat("Bo")
    asked = bo.does("item.add", character=table.character("Wren\nBow 4", bo), name="Crown", plus=5)
    table.gm.does("queue.decline", item=asked.waiting)
    table.gm.does("seat.role", seat=ann.id, role="gm")
    page = on_a_phone(ann, "Statistics")

    table.gm.does("seat.role", seat=ann.id, role="player")
    expect(button(page, "Grow")).to_be_visible()
    push(table, ann.character, "Fog")

    expect(banners(page)).to_have_text(["Fog −2 on Tharek"])
    assert page.evaluate("buzzes") == 1


def test_each_kind_of_news_reaches_a_player_who_is_reading_something_else(table, ann):
    raider, bo = table.character(json.dumps(RAIDER)), table.seat("Bo")
    other = table.character("Wren\nBow 4", bo)
    page = on_a_phone(ann, "Statistics")
    blow = {"character": raider, "primary": "Axe", "targets": [ann.character], "difficulty": 20}

    def is_told(text):
        expect(banners(page)).to_have_text([text])
        press(page, "Dismiss")

    push(table, other, "Not hers")
    push(table, ann.character, "Curse", hidden=True)
    push(table, ann.character, "Fog")
    is_told("Fog −2 on Tharek")
    table.gm.does("request.make", characters=[ann.character], attempt="Spot the ambush")
    is_told("Tharek is asked to roll: Spot the ambush")
    table.gm.does("roll", **blow)
    is_told("Raider hits Tharek")
    ann.does("defence.set", character=ann.character, automatic=False)
    table.gm.does("roll", **blow)
    is_told("Tharek must defend against Raider")
    asked = ann.does("item.add", character=ann.character, name="Crown", plus=5)
    table.gm.does("queue.decline", item=asked.waiting, reason="Too shiny")
    expect(banners(page)).to_contain_text(["“Too shiny”"])
    press(page, "Dismiss")
    table.gm.does("fight.join", characters=[other, ann.character])
    table.gm.does("fight.done", character=other)
    expect(banners(page)).to_have_text(["Tharek, it is your turn"])

    assert page.evaluate("buzzes") == 6
    assert_accessible(page)
    press(page, "Tharek, it is your turn")
    expect(page.get_by_role("article", name="Tharek")).to_be_visible()
    expect(banners(page)).to_have_count(0)

    # Neither the last fight's turn nor a blow that a character took before it was hers is news.
    table.gm.does("fight.end")
    expect(page.get_by_role("button", name="End turn")).to_have_count(0)
    table.gm.does("fight.join", characters=[other])
    table.gm.does("fight.join", characters=[ann.character])
    table.gm.does("roll", **blow | {"targets": [other]})
    table.gm.does("fight.end")
    table.gm.does("character.assign", character=other, owner=ann.id)
    expect(banners(page)).to_have_text(["Not hers −2 on Wren"])
    assert page.evaluate("buzzes") == 7


def test_a_banner_shows_over_a_dialog_takes_no_focus_and_goes_with_its_news(table, ann):
    page = on_a_phone(ann, theme="dark")
    press(page, "Menu")
    press(dialog(page), "Change my name")
    page.keyboard.type("Hal")

    asked = table.gm.does("request.make", characters=[ann.character], attempt="Listen")
    button(page, "Tharek is asked to roll: Listen").click(trial=True)
    expect(dialog(page).get_by_role("textbox")).to_be_focused()
    assert_accessible(page)

    table.gm.does("entry.undo", seq=asked.seq)
    expect(banners(page)).to_have_count(0)
    assert "Hal" in dialog(page).get_by_role("textbox").input_value()


def test_seen_is_claimed_only_for_what_was_on_screen(table, ann):
    page, gm = on_a_phone(ann), table.gm.open("Table")
    fog = panel(gm, "Party").locator(".modifier", has_text="Fog")
    page.evaluate("hide(true)")

    push(table, ann.character, "Fog")
    expect(banners(page)).to_have_count(1)
    page.wait_for_timeout(1200)
    expect(fog).to_contain_text("waiting")

    # The banner is gone unread, and the chip is scrolled out of view.
    page.set_viewport_size({"width": PHONE, "height": 300})
    press(page, "Dismiss")
    page.locator(".views:visible").evaluate("view => view.scrollTo(0, view.scrollHeight)")
    page.evaluate("hide(false)")
    page.wait_for_timeout(1200)
    expect(fog).to_contain_text("waiting")

    page.locator(".views:visible").evaluate("view => view.scrollTo(0, 0)")
    expect(fog).to_contain_text("seen")

    show(page, "Feed")
    push(table, ann.character, "Mud")
    expect(panel(gm, "Party").locator(".modifier", has_text="Mud")).to_contain_text("seen")


def test_a_hidden_tab_raises_a_notification_if_the_player_allows_it(table, ann):
    page = on_a_phone(ann, permissions=["notifications"])
    push(table, ann.character, "Rain")
    expect(banners(page)).to_have_count(1)

    page.evaluate("hide(true)")
    push(table, ann.character, "Fog")
    # Listing them while one is being raised makes Chromium forget that one.
    eventually(page, "notified.length", 1)
    eventually(page, NOTIFICATIONS, [["Fog −2 on Tharek", "Night Flight"]])
    page.evaluate("hide(false)")
    eventually(page, NOTIFICATIONS, [])

    press(page, "Menu")
    press(page, "Turn notifications off")
    page.evaluate("hide(true)")
    table.gm.does(
        "modifier.push", characters=[ann.character], value=-2, label="Mud", attribute="PF"
    )
    expect(button(page, "Mud −2 on Tharek, PF only")).to_be_visible()
    press(page, "Notify me while I am in another tab")
    expect(button(page, "Turn notifications off")).to_be_visible()
    push(table, ann.character, "Hail")
    eventually(page, "notified", ["Fog −2 on Tharek", "Hail −2 on Tharek"])


def test_the_screen_stays_on_only_while_a_table_is_open(ann):
    page = on_a_phone(ann)
    eventually(page, "locks.map(({ type }) => type)", ["screen"])

    # The browser drops the lock of a hidden tab.
    page.evaluate("hide(true), hide(false)")
    eventually(page, "locks.map(({ released }) => released)", [False, False])

    press(page, "Menu")
    press(page, "Other tables")
    eventually(page, "locks.at(-1).released", True)


def test_the_manifest_makes_the_page_an_app_whose_icons_load(table, ann):
    page = ann.open()
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = json.loads(found["data"])

    assert found["errors"] == []
    assert (manifest["name"], manifest["display"]) == ("Rollwire", "standalone")
    assert urljoin(found["url"], manifest["start_url"]).rstrip("/") == table.url.rstrip("/")
    for icon in manifest["icons"]:
        answer = page.request.get(urljoin(found["url"], icon["src"]))
        assert answer.headers["content-type"].startswith(icon["type"])
        if icon["sizes"] != "any":
            assert "{}x{}".format(*Image.open(BytesIO(answer.body())).size) == icon["sizes"]


def test_a_whisper_raises_a_banner_that_leads_to_the_feed(table, ann):
    bo = table.seat("Bo")
    page = on_a_phone(ann, "Statistics")

    table.gm.does("message.send", text="For all")
    ann.does("message.send", text="Her own", to=bo.id)
    table.gm.does("message.send", text="The reeds move", to=ann.id)

    expect(banners(page)).to_have_text(["GM whispers to Ann: The reeds move"])
    press(page, "GM whispers to Ann: The reeds move")
    expect(panel(page, "Feed")).to_be_visible()


def test_a_banner_leaves_the_header_the_tray_and_a_dialogs_close_button_free(table, ann):
    page = on_a_phone(ann)
    pick(page, "Spear")
    push(table, ann.character, "Rain")
    banner, header = banners(page).bounding_box(), page.locator(".sheet-header").bounding_box()
    assert header["y"] + header["height"] <= banner["y"]
    assert banner["y"] + banner["height"] <= page.locator(".tray").bounding_box()["y"]
    press(page, "Dismiss")

    press(page, "Build a gift or skill")
    expect(dialog(page).get_by_label("Add an option")).to_be_visible()

    push(table, ann.character, "Fog")

    banner, close = banners(page).bounding_box(), button(dialog(page), "Close").bounding_box()
    assert banner["x"] + banner["width"] <= close["x"]


def test_a_proposal_sent_from_the_foot_of_the_sheet_comes_into_view(table, ann):
    page = on_a_phone(ann)
    page.set_viewport_size({"width": PHONE, "height": 400})
    press(page, "Earn")
    dialog(page).get_by_label("Amount").fill("50")
    page.keyboard.press("Enter")

    expect(page.get_by_role("list", name="Under way")).to_be_in_viewport()


def test_a_prompt_names_the_ability_asked_for_though_the_sheet_lacks_it(table):
    ann = table.seat("Ann")
    noor, livia = (
        table.character({"name": name, "abilities": [{"name": skill, "level": 3}]}, owner)
        for name, skill, owner in (("Noor", "Medicine", ann), ("Livia", "Notice", table.seat("Bo")))
    )

    table.gm.does("request.make", characters=[noor, livia], primary="Notice", attempt="The roof")

    prompt = ann.open().get_by_role("region", name="The GM asks for a roll")
    expect(prompt).to_contain_text("The roof Suggested: Notice")
