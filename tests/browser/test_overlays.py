import re

import pytest
from playwright.sync_api import expect

from support.overlays import Stream
from support.pages import assert_accessible

ARCHER = "Archer\nBow 6"


@pytest.fixture
def stream(table):
    return Stream(table)


def test_the_overlay_is_transparent_and_shows_only_public_rolls_for_a_while(table):
    ann = table.seat("Ann")
    archer = table.character(ARCHER, ann)
    link = table.server.link("overlay", table.spectator.token)
    page = table.windows.open(link, width=600, reduced_motion="no-preference")
    page.clock.install()
    expect(page.get_by_text("Rolls at Night Flight will appear here.")).to_be_visible()
    expect(page.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")

    ann.does("roll", character=archer, primary="Bow", visibility="gm", attempt="Secretly")
    rolled = ann.does("roll", character=archer, primary="Bow", attempt="Openly")

    die = page.get_by_role("img", name=f"d10: {rolled.roll.dice[0]}")
    expect(die).to_have_css("animation-name", "tumble")
    page.emulate_media(reduced_motion="reduce")
    expect(die).to_have_css("animation-name", "none")
    expect(page.locator(".toast em")).to_have_text(["Openly"])
    page.clock.fast_forward(13_000)
    expect(page.locator(".toast")).to_have_count(0)

    page.goto(f"{table.url}/#overlay={table.gm.token}")
    expect(page.get_by_text("Use the overlay link")).to_be_visible()


def test_a_first_release_link_and_its_custom_css_still_work(stream):
    page = stream.open()
    stream.hero_rolls()
    toast = page.locator(".overlay .toast")
    for name in ("headline", "what", "verdict", "arithmetic", "die"):
        expect(toast.locator(f".{name}")).to_be_visible()
    expect(page.locator(".standee, .order-strip")).to_have_count(0)
    assert toast.bounding_box()["y"] > 500

    page.evaluate(
        """() => {
            const sheet = new CSSStyleSheet();
            sheet.replaceSync(`.overlay { inset: 0 0 auto; font-size: 26px }
                .toast { background: rgb(40 0 60) }`);
            document.adoptedStyleSheets = [sheet];
        }"""
    )

    expect(toast).to_have_css("background-color", "rgb(40, 0, 60)")
    expect(toast).to_have_css("font-size", "26px")
    assert toast.bounding_box()["y"] < 30


@pytest.mark.parametrize(("height", "at_once"), [(500, 3), (300, 2)])
def test_rolls_wait_their_turn_and_none_runs_off_the_edge(stream, height, at_once):
    page = stream.open()
    page.set_viewport_size({"width": 600, "height": height})
    attempts = [f"Try {number}" for number in range(7)]
    rolls = [stream.hero_rolls(attempt=attempt, ruling="success") for attempt in attempts]
    stream.gm.does("entry.undo", seq=rolls[4].seq)
    stream.catch_up(page)
    attempts.remove("Try 4")

    for first in range(0, len(attempts), at_once):
        expect(page.locator(".toast em")).to_have_text(attempts[first : first + at_once])
        expect(page.locator(".toast").last).to_be_in_viewport(ratio=1)
        page.clock.run_for(4100)


def test_a_foes_hit_is_bad_news_and_a_fall_gets_its_moment(stream):
    page = stream.open("?show=all")
    gm, tharek, raider = stream.gm, stream.tharek, stream.raider

    blow = stream.strike(raider, "Axe", tharek)
    expect(page.locator(".toast .headline.bad")).to_contain_text("Raider hits Tharek")
    gm.does("damage.apply", seq=blow.seq, target=tharek, amount=10)
    expect(page.locator(".toast .harm.bad")).to_have_text("Tharek takes 10 damage")
    expect(page.locator(".toast.fall.bad")).to_have_text("Tharek is down")
    expect(page.locator(".standee.down")).to_contain_text("Tharek")

    gm.does("entry.undo", seq=blow.seq)
    expect(page.locator(".toast")).to_have_text(["Tharek is up again"])

    blow = stream.strike(tharek, "Spear", raider)
    stream.strike(tharek, "Spear", raider)
    gm.does("damage.apply", seq=blow.seq, target=raider, amount=1)
    hits = page.locator(".toast", has=page.locator(".headline.good"))
    expect(hits.first).to_contain_text(re.compile("Tharek hits Raider.*Raider is hurt"))
    expect(hits.nth(1).locator(".harm")).to_have_count(0)
    page.clock.run_for(12_000)

    stream.strike(raider, "Axe", tharek)
    gm.does("damage.take", character=tharek, amount=1)
    expect(page.locator(".toast.wound")).to_have_text("Tharek is hurt")
    gm.does("damage.down", character=raider)
    expect(page.locator(".toast.fall.good")).to_have_text("Raider is down")


def test_the_result_is_the_largest_number(stream):
    page = stream.open()
    stream.hero_rolls()

    def height(selector):
        return page.locator(selector).bounding_box()["height"]

    assert height(".result") > 1.5 * height(".die > text")


@pytest.mark.parametrize(
    ("second_die", "moment", "tone"), [(1, "Miracle", "good"), (10, "Disaster", "bad")]
)
def test_a_miracle_and_a_disaster_get_their_moment(stream, second_die, moment, tone):
    page = stream.open()

    stream.play_back(page, faces=[10, second_die])
    expect(page.locator(f".moment.{tone}")).to_have_text(f"{moment} for Tharek")

    stream.play_back(page, faces=[10, 5])
    expect(page.locator(".toast")).to_have_count(2)
    expect(page.locator(".moment")).to_have_count(1)

    page.clock.fast_forward(13_000)
    expect(page.locator(".toast")).to_have_count(0)
    stream.play_back(page, faces=[10, second_die], redrawn=True)
    expect(page.locator(".toast")).to_have_count(1)
    expect(page.locator(".moment")).to_have_count(0)


def test_the_delay_holds_back_cards_health_and_the_order(stream):
    page = stream.open("?show=all&delay=30&stay=20")
    stream.catch_up(page)
    expect(page.locator(".standee")).to_have_count(0)
    page.clock.run_for(30_000)
    up, health = page.locator(".order-strip [aria-current]"), page.locator(".health-words")
    expect(up).to_have_text("Raider")

    blow = stream.strike(stream.raider, "Axe", stream.tharek)
    stream.gm.does("damage.apply", seq=blow.seq, target=stream.tharek, amount=3)
    stream.gm.does("fight.turn")
    stream.catch_up(page)

    page.clock.run_for(29_000)
    assert (up.inner_text(), health.inner_text()) == ("Raider", "10 of 10")
    expect(page.locator(".toast")).to_have_count(0)
    page.clock.run_for(1500)
    expect(up).to_have_text("Tharek")
    expect(health).to_have_text("7 of 10")
    page.clock.run_for(19_000)
    expect(page.locator(".toast")).to_contain_text("Tharek takes 3 damage and is hurt")
    page.clock.run_for(1000)
    expect(page.locator(".toast")).to_have_count(0)

    reloaded = stream.open("?delay=30&stay=20")
    reloaded.clock.run_for(30_000)
    expect(reloaded.locator(".toast")).to_contain_text("Raider hits Tharek")


def test_rolls_cost_the_server_no_question_from_overlays_or_spectators(stream):
    pages = [stream.open("?show=all"), stream.open(door="watch")]
    for page in pages:
        stream.catch_up(page)
    asked = len(stream.questions)

    stream.hero_rolls(ruling="success")
    stream.hero_rolls(ruling="failure", attempt="The last")

    for page in pages:
        expect(page.locator("em", has_text="The last")).to_be_visible()
        page.clock.run_for(500)
    assert len(stream.questions) == asked > 0


def test_a_replaced_link_goes_blank(stream, table):
    table.windows.expect_errors("401")
    page = stream.open("?show=all")
    expect(page.locator(".standee")).to_be_visible()

    stream.gm.calls("links", {"link": "spectator"})
    page.clock.resume()

    expect(page.locator("body")).to_have_text("", use_inner_text=True)
    page.reload()
    page.wait_for_timeout(500)
    expect(page.locator("body")).to_have_text("", use_inner_text=True)
    expect(page.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_the_share_tab_composes_a_link_and_previews_what_the_stream_would_see(stream, table):
    stream.gm.does("fight.join", characters=[table.character("Lurker\nBow 3")])
    gm = table.gm.open("Share")
    preview = gm.get_by_role("img", name="Preview of the overlay")
    expect(preview.locator(".order-strip small")).to_have_text(["Raider", "Tharek"])
    expect(preview).to_contain_text("A sample card")
    stream.hero_rolls(attempt="Secretly", visibility="gm")
    stream.hero_rolls(attempt="Openly")
    expect(preview.locator("em")).to_have_text(["Openly"])
    assert_accessible(gm)

    for label, choice in {"Shows": "The party", "Position": "Top right", "Theme": "Light"}.items():
        gm.get_by_label(label, exact=True).select_option(label=choice)
    gm.get_by_label("Size, in percent").fill("200")
    expect(preview.locator(".toast, .order-strip")).to_have_count(0)
    page = table.windows.open(
        gm.get_by_label("Overlay link", exact=True).input_value(), theme="dark"
    )
    page.reload()

    for place in (preview, page):
        expect(place.locator(".standee")).to_have_css("font-size", "42px")
        expect(place.locator(".standee")).to_have_css("background-color", "rgb(255, 253, 249)")
    expect(page.locator(".toast")).to_have_count(0)
    box = page.locator(".standee").bounding_box()
    assert (box["y"] < 40, box["x"] + box["width"] > 1240) == (True, True)
    gm.get_by_label("Seconds of delay").fill("7.5")
    expect(gm.get_by_label("Overlay link", exact=True)).to_have_value(re.compile("delay=7.5#"))


def test_nonsense_in_a_link_gives_a_working_overlay(stream):
    page = stream.open("?show=constructor&at=%3Cb%3E&size=9999&stay=x&delay=-5")
    stream.hero_rolls()

    expect(page.locator(".toast .headline")).to_have_css("font-size", "63px")
