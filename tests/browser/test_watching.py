from playwright.sync_api import expect

from support.pages import PHONE, assert_accessible, show

ARCHER = "Archer\nBow 6"


def check_the_dice(page):
    page.get_by_role("button", name="Check every public die").click()
    return page.get_by_role("region", name="Check the dice").get_by_role("status")


def test_a_spectator_charts_the_public_dice_and_catches_a_changed_log(table):
    ann = table.seat("Ann")
    archer = table.character(ARCHER, ann)
    page = table.spectator.open("Statistics", width=PHONE)
    expect(page.get_by_text("after the first roll")).to_be_visible()

    rolls = [ann.does("roll", character=archer, primary="Bow") for _ in range(3)]
    ann.does("roll", character=archer, primary="Bow", visibility="gm")

    luck = page.get_by_role("region", name="Luck")
    luck.get_by_role("button", name="Ann: 3 rolls").click()
    faces = [each.roll.dice[0] for each in rolls]
    expect(luck.get_by_role("listitem").nth(faces[0] - 1)).to_contain_text(
        f"{faces[0]}: {faces.count(faces[0])} time"
    )
    dice = sum(len(each.roll.dice) for each in rolls)
    expect(check_the_dice(page)).to_contain_text(f"{dice} dice came from a seed that has not been")

    gm = table.gm.open("Statistics")
    gm.get_by_role("button", name="Reveal the seed").click()
    expect(page.get_by_role("log")).to_contain_text("is revealed")
    expect(check_the_dice(page)).to_contain_text(f"{dice} dice checked: all match")
    assert_accessible(page)

    log = table.spectator.calls("entries?after=0").entries
    log = [entry for entry in log if entry.seq != rolls[1].seq]
    forged = next(entry for entry in log if entry.seq == rolls[0].seq)
    forged.draws.faces[0] = faces[0] % 10 + 1
    page.route("**/api/entries?after=0&*", lambda route: route.fulfill(json={"entries": log}))
    findings = check_the_dice(page)
    expect(findings).to_contain_text("but the seed gives")
    expect(findings).to_contain_text(f"Entry {rolls[0].seq} shows dice that were not drawn")
    expect(findings).to_contain_text(f"missing or repeated before entry {rolls[2].seq}")

    gm.goto(table.gm.link.replace("127.0.0.1", "table.test"))
    show(gm, "Statistics")
    expect(check_the_dice(gm)).to_contain_text(f"{dice} dice checked: all match")
    expect(gm.get_by_text("The server did the checking")).to_be_visible()
    show(gm, "Share")
    gm.get_by_role("button", name="Copy Spectator link").click()
    gm.get_by_label("Search the feed").press("ControlOrMeta+v")
    link = table.spectator.link.replace("127.0.0.1", "table.test")
    expect(gm.get_by_label("Search the feed")).to_have_value(link)


def test_the_overlay_is_transparent_and_shows_only_public_rolls_for_a_while(table):
    ann = table.seat("Ann")
    archer = table.character(ARCHER, ann)
    page = table.windows.open(f"{table.url}/#overlay={table.spectator.token}", width=600)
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
