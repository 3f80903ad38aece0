import re

from playwright.sync_api import expect

from support.pages import PHONE, assert_accessible, button, card, fill_in, panel, pick, press


def group(place, name):
    return place.get_by_role("group", name=name, exact=True)


def gear(page):
    return page.get_by_role("region", name=re.compile("^Items"))


def test_a_hidden_chest_is_stocked_shown_shared_and_taken_from(table, windows):
    ann = table.seat("Ann")
    table.character("Wren\nPF: 2\nBow 5", owner=ann)
    bo = table.seat("Bo")
    table.character("Ilsa\nPF: 1\nPrayer 4", owner=bo)
    table.character({"name": "Raider", "money": 1, "items": [{"name": "Mail", "armour": 2}]})
    gm, phone = table.gm.open(theme="dark"), ann.open(width=PHONE)
    loot = panel(gm, "Loot")

    press(loot, "Currency")
    fill_in(gm, "Save", Currency="florins", One_is_called="florin")
    press(loot, "New stash")
    fill_in(gm, "Make it", Name="Chest", Money="25")
    chest = group(loot, "Chest")
    press(chest, "Add loot")
    fill_in(gm, "Save", Name="Arrows", Quantity="20", Used_with="Bow")
    press(chest, "Change Arrows")
    fill_in(gm, "Save", Plus_to_damage="1")
    expect(chest).to_contain_text("20 left · +1 damage · used with Bow")
    press(group(loot, "Party stash"), "Loot foes")
    gm.get_by_role("dialog").get_by_label("Raider").check()
    fill_in(gm, "Move it")
    expect(panel(phone, "Party stash")).to_contain_text("1 florin")
    expect(phone.locator("body")).not_to_contain_text("Chest")
    assert_accessible(gm)

    press(chest, "Show the players")
    press(panel(phone, "Chest"), "Take Arrows")
    fill_in(phone, "Take", How_many="5")
    expect(gear(phone)).to_contain_text("5 left · +1 damage · used with Bow")
    expect(chest).to_contain_text("15 left")
    press(chest, "Share out")
    expect(group(phone, "Purse")).to_contain_text("12 florins")
    assert_accessible(phone)
    press(phone, "Take Mail")
    expect(gear(phone)).to_contain_text("worn · armour 2")

    card(gm).get_by_role("button", name="Undo").click()
    expect(panel(phone, "Party stash")).to_contain_text("Mail")
    expect(gear(phone)).not_to_contain_text("Mail")

    windows.expect_errors("ERR_INTERNET_DISCONNECTED", "WebSocket")
    phone.context.set_offline(True)
    expect(phone.get_by_role("banner")).to_contain_text("Reconnecting")
    press(phone, "Take Mail")
    quicker = bo.open(width=PHONE)
    press(quicker, "Take Mail")
    expect(gear(quicker)).to_contain_text("Mail")
    phone.context.set_offline(False)
    expect(panel(phone, "For you")).to_contain_text("Not done: That is no longer in the stash.")


def test_a_player_pays_hands_over_and_edits_gear_on_a_phone(table):
    ann = table.seat("Ann")
    bolts = {"name": "Bolts", "quantity": 9}
    sheet = {"name": "Wren", "money": 10, "abilities": [{"name": "Bow"}], "items": [bolts]}
    table.character(sheet, owner=ann)
    phone = ann.open(width=PHONE, theme="dark")
    purse = group(phone, "Purse")

    press(purse, "Pay")
    fill_in(phone, "Pay", Amount="2.5", What_for="Ale")
    press(purse, "Give")
    fill_in(phone, "Give", To="Party stash", Amount="3")
    expect(purse).to_contain_text("$4.50")

    gear(phone).get_by_role("button", name=re.compile("^Bolts")).click()
    press(phone, "Change what Bolts is used with, now nothing")
    fill_in(phone, "Change", Used_with="Bow")
    press(phone, "Hand over")
    fill_in(phone, "Hand over", To="Party stash", How_many="4")
    expect(panel(phone, "Party stash")).to_contain_text("4 left")
    press(phone, "Change Bolts's damage, now 0")
    fill_in(phone, "Ask the GM", Plus_to_damage="2")
    (item,) = table.gm.asks("queue.read").by_item
    table.gm.does("queue.accept", item=item)

    expect(gear(phone)).to_contain_text("5 left · +2 damage · used with Bow")
    expect(button(phone, "Change Bolts's quantity, now 5")).to_be_visible()
    assert_accessible(phone)


def test_the_player_picks_among_kinds_of_ammunition(table):
    ann = table.seat("Ann")
    quivers = [{"name": name, "quantity": 3, "used_with": "Bow"} for name in ("Arrows", "Silver")]
    table.character({"name": "Wren", "abilities": [{"name": "Bow"}], "items": quivers}, owner=ann)
    page = ann.open()

    tray = pick(page, "Bow")
    tray.get_by_role("checkbox", name="Silver").check()
    press(tray, "Roll")

    expect(gear(page).get_by_role("listitem")).to_contain_text(["3 left", "2 left"])


def test_the_fallen_are_ticked_for_looting_and_one_who_has_left_takes_no_damage(table):
    wren = table.character("Wren\nPF: 2\nBow 30", owner=table.seat("Ann"))
    fallen, standing = (
        table.character({"name": name, "money": 1, "attributes": {"PF": 1}})
        for name in ("Raider", "Guard")
    )
    table.gm.does("damage.take", character=fallen, amount=9)
    table.gm.does("roll", character=wren, primary="Bow", targets=[standing])
    gm = table.gm.open()
    apply = gm.get_by_role("button", name=re.compile(r"Apply \d+ damage"))
    expect(apply).to_be_visible()
    expect(gm.get_by_role("listitem", name="Raider")).to_contain_text("down")

    press(group(gm, "Party stash"), "Loot foes")

    expect(gm.get_by_role("dialog").get_by_label("Raider")).to_be_checked()
    expect(gm.get_by_role("dialog").get_by_label("Guard")).not_to_be_checked()
    fill_in(gm, "Move it")
    table.gm.does("character.remove", character=standing)
    expect(gm.get_by_text("Guard is no longer at the table.")).to_be_visible()
    expect(apply).to_have_count(0)
