import pytest
from playwright.sync_api import expect

from support.fighting import RAIDER, THAREK
from support.pages import DESKTOP, PHONE, assert_accessible, feed, panel, show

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
    expect(page.get_by_text("Your own browser did the checking")).to_be_visible()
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


def test_on_plain_http_the_server_checks_the_dice_and_links_are_still_copied(table):
    table.gm.does("dice.roll", formula="3d6")
    table.gm.does("dice.roll", formula="d6", visibility="gm")
    page, gm = (
        table.windows.open(person.link.replace("127.0.0.1", "table.test"))
        for person in (table.spectator, table.gm)
    )
    assert page.evaluate("[isSecureContext, crypto.subtle]") == [False, None]
    show(page, "Statistics")
    expect(check_the_dice(page)).to_contain_text("3 dice came from a seed that has not been")

    show(gm, "Statistics")
    gm.get_by_role("button", name="Reveal the seed").click()
    expect(page.get_by_role("log")).to_contain_text("is revealed")
    findings = check_the_dice(page)
    expect(findings).to_contain_text("3 dice checked: all match")
    expect(findings).to_contain_text("The server did the checking")

    show(gm, "Share")
    gm.get_by_role("button", name="Copy Spectator link").click()
    gm.get_by_label("Search the feed").press("ControlOrMeta+v")
    link = table.spectator.link.replace("127.0.0.1", "table.test")
    expect(gm.get_by_label("Search the feed")).to_have_value(link)


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_a_spectator_opens_on_the_party_and_the_fight_with_the_feed(table, width):
    tharek, raider = table.character(THAREK, table.seat("Ann")), table.character(RAIDER)
    lurker = table.character(RAIDER | {"name": "Lurker"})
    page = table.spectator.open(width=width)
    watching = panel(page, "The party")
    expect(watching.get_by_role("img", name="Health: 10 of 10")).to_be_in_viewport()

    table.gm.does("fight.join", characters=[tharek, raider, lurker])
    table.gm.does("fight.show", character=raider)
    table.gm.does("modifier.push", characters=[tharek], label="Fog", value=-2)
    table.gm.does("damage.take", character=raider, amount=1)

    order = panel(page, "Turn order")
    expect(order.locator("small")).to_have_text(["Raider", "Tharek"])
    expect(order.locator("[aria-current]")).to_have_text("Raider")
    expect(order.get_by_role("img", name="Health: hurt")).to_be_in_viewport()
    expect(watching.get_by_text("Fog −2")).to_be_in_viewport()
    expect(feed(page).get_by_text("Raider is hurt.")).to_be_in_viewport()
    assert_accessible(page)

    table.gm.does("modifier.push", characters=[tharek], label="Venom", value=-1)
    table.gm.does("damage.down", character=tharek)
    page.reload()
    expect(watching.locator(".standee.down")).to_contain_text("Venom")
