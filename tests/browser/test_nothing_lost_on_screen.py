"""Long ledgers, old requests, saved rolls and namesakes, as a player and a GM meet them."""

from playwright.sync_api import expect

from support.pages import PHONE, assert_accessible, card, dialog, panel, pick, press


def test_a_long_ledger_goes_back_to_its_first_line_and_a_namesake_is_warned_of(table):
    ann = table.seat("Ann")
    ash = table.character("Ash\nHP: 5\nPF: 1\nSwimming 2 (PF) (d)", owner=ann)
    for number in range(55):
        table.gm.does("hp.award", amount=1, reason=f"Session {number}")
    table.gm.does("ability.invent", character=ash, ability={"name": "swimming", "basis": ["PF"]})
    page = ann.open("Sheets", width=PHONE)
    press(page, "Grow")

    press(page, "Ledger")
    expect(dialog(page).get_by_role("row")).to_have_count(52)
    press(dialog(page), "Show older")
    expect(dialog(page).get_by_role("row").last).to_contain_text("Starting HP")
    expect(dialog(page).get_by_role("row")).to_have_count(57)
    assert_accessible(page)
    press(dialog(page), "Close")

    press(page, "swimming: Buy for 1 HP")
    expect(dialog(page)).to_contain_text("Ash already has Swimming 2")
    press(dialog(page), "Buy for 1 HP")
    expect(panel(page, "History Points")).to_contain_text("59 History Points (HP) to spend")


def test_a_saved_roll_keeps_its_special_when_the_gm_removes_another(table):
    ann = table.seat("Ann")
    specials = [
        {"text": f"Trick {n}", "mechanic": "plus_as_primary", "amount": n} for n in (1, 2, 3)
    ]
    bow = {"name": "Bow", "level": 3, "basis": ["PF"], "specials": specials}
    ash = table.character({"name": "Ash", "abilities": [bow]}, owner=ann)
    page = ann.open("Sheets")
    pick(page, "Bow", more=True)
    page.get_by_label("Bow special").select_option(label="Trick 2")
    press(page, "Pin")
    press(dialog(page), "Pin it")

    table.gm.does("special.change", character=ash, ability="Bow", special=0)
    page.locator(".saved").get_by_role("button", name="Roll Bow").click()

    expect(card(page)).to_contain_text("Trick 2")


def test_answered_requests_are_there_until_the_gm_clears_them(table):
    ann = table.seat("Ann")
    ash = table.character("Ash\nListen 2", owner=ann)
    for number in range(5):
        asked = table.gm.does("request.make", characters=[ash], attempt=f"Watch {number}")
        ann.does("roll", character=ash, primary="Listen", request=asked.requests[0])
    page = table.gm.open("Table")
    requests = panel(page, "Requests")

    expect(requests).to_contain_text("Watch 2")
    expect(requests).not_to_contain_text("Watch 0")
    press(requests, "Show older (2)")
    expect(requests).to_contain_text("Watch 0")
    press(requests, "Clear all answered")
    expect(requests).to_have_count(0)
