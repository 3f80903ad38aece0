"""Three heroes against three raiders, counting every click of the GM and of one player's phone."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from support.pages import PHONE, attack, card, feed, fill_in, panel, pick, press

PAIRS = {"Tharek": "Raider 1", "Wren": "Raider 2", "Ilsa": "Raider 3"}
COUNT_CLICKS = (
    "window.clicks = 0; addEventListener('click', (e) => { clicks += e.detail > 0 }, true)"
)


def fighter(name, fitness):
    """Spear 30 beats Dodge 3 whatever the dice, and its damage is the item's 2 or more."""
    return {
        "name": name,
        "attributes": {"PF": fitness},
        "abilities": [{"name": "Spear", "level": 30}, {"name": "Dodge", "level": 3}],
        "items": [{"name": "Spearhead", "damage": 2, "used_with": "Spear"}],
        "defence": "Dodge",
    }


@contextmanager
def clicks(page, expected):
    before = page.evaluate("clicks")
    yield
    assert page.evaluate("clicks") - before == expected


def test_an_attack_takes_three_taps_and_its_damage_one_click(table):
    # The result does no damage here, so every hit is the spearhead's 2.
    table.gm.does("settings.change", section="contest_rules", values={"result_percent": 0})
    players = {hero: table.seat(f"{hero}'s player") for hero in PAIRS}
    ids = {hero: table.character(fighter(hero, 4), players[hero]) for hero in PAIRS}
    ids |= {raider: table.character(fighter(raider, 2)) for raider in PAIRS.values()}
    gm, phone = table.gm.open(theme="dark"), players["Tharek"].open(width=PHONE, has_touch=True)
    strip = panel(phone, "Fight")
    for page in (gm, phone):
        page.evaluate(COUNT_CLICKS)

    def row(name):
        return gm.get_by_role("listitem", name=name, exact=True)

    def apply_damage(attacker, target, health):
        expect(feed(gm).locator(".has-roll").first).to_contain_text(f"{attacker} hits {target}")
        with clicks(gm, 1):
            press(gm, "Apply 2 damage")
            expect(row(target).get_by_role("img", name=f"Health: {health}")).to_be_visible()

    for raider in PAIRS.values():
        press(gm, f"Pick {raider} too")
    press(gm, "Start a fight")
    fill_in(gm, "Start")
    press(gm, "Show all")

    expect(strip).to_contain_text("Your turn")
    with clicks(phone, 3):
        attack(phone, "Spear", "Raider 1")
    apply_damage("Tharek", "Raider 1", "2 of 4")
    press(phone, "End turn")
    expect(panel(gm, "Acting")).to_contain_text("Wren is up")
    for hero in ("Wren", "Ilsa"):
        players[hero].does("fight.done", character=ids[hero])
    for raider, hero in (("Raider 1", "Tharek"), ("Raider 2", "Wren")):
        expect(panel(gm, "Acting")).to_contain_text(f"{raider} is up")
        with clicks(gm, 2):
            press(panel(gm, "Acting"), "Spear 30")
            panel(gm, "Acting").get_by_role("button", name=f"Attack {hero}").click()
        apply_damage(raider, hero, "4 of 6")
        press(gm, "Next turn")
    expect(phone.get_by_role("img", name="Health: 4 of 6")).to_be_visible()
    expect(panel(gm, "Acting")).to_contain_text("Raider 3 is up")
    press(gm, "Next turn")

    expect(panel(gm, "Fight · round 2")).to_be_in_viewport(ratio=1)
    expect(panel(gm, "Tools")).to_be_in_viewport(ratio=1)
    expect(strip).to_contain_text(re.compile("Your turn.*Raider 1, badly hurt"))
    with clicks(phone, 2):
        press(pick(phone, "Spear"), "Attack Raider 1")
    apply_damage("Tharek", "Raider 1", "0 of 4")
    expect(row("Raider 1")).to_contain_text("down, skipped")
    expect(strip).to_contain_text("Raider 1, down")

    press(gm, "End the fight")
    expect(card(gm)).to_contain_text("The fight is over")
