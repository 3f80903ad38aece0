"""A gift is built, bought, used and ended without leaving Foundry's windows and chat."""

from playwright.sync_api import expect

from foundry.tabs import next_entry
from support.pages import button, dialog, panel, pick, press


def test_a_gift_is_built_bought_paid_for_and_lasts_until_it_ends(server, open_world):
    world = open_world(server)
    table, gm = world.table, world.open_gm()
    ann = world.open("ann").connected()
    wren = world.give("ann", "Wren\nClimb 3")
    table.gm.does("karma.award", characters=[wren], karma=30)
    table.gm.does("money.change", character=wren, amount=25)
    gm.drags_to_the_map("Wren")
    sheet, token = ann.window("sheets"), ann.token("Wren")

    # Costly at $10 a use is -3, so each of three levels costs 7 karma.
    press(sheet, "Build a gift or skill")
    builder = dialog(ann.page)
    builder.get_by_label("Name", exact=True).fill("Spark")
    builder.get_by_label("Level", exact=True).fill("3")
    builder.get_by_text("Time, duration, range").click()
    builder.get_by_label("Duration", exact=True).select_option("minutes")
    builder.get_by_role("button", name="Costly").click()
    builder.get_by_label("Money for one use").fill("10")
    expect(builder).to_contain_text("21 karma")
    press(builder, "Send to the GM")
    gm.pending("Wren buys Spark").click()
    queue = panel(gm.window("gm"), "Waiting for you")
    press(queue, "Accept")
    expect(sheet.get_by_text("9 karma", exact=True)).to_be_visible()

    typed = ann.sends("/rw Spark")
    expect(button(sheet, "Change money: $15")).to_be_visible()
    for card in (gm.card(typed.seq), ann.card(typed.seq)):
        expect(card).to_contain_text("$10")
    assert "$10" in world.messages(typed.seq)[0]["content"]
    press(gm.card(typed.seq), f"Undo entry {typed.seq}")
    expect(ann.card(typed.seq)).to_contain_text("Undone by GM")
    expect(button(sheet, "Change money: $25")).to_be_visible()
    expect(token).to_have_attribute("data-icons", "")

    def takes_effect(money_left):
        """The GM reads a dice pool, so the outcome is not left to chance."""
        roller = pick(sheet, "Spark", more=True)
        roller.get_by_label("Dice pool").fill("3d10")
        use = next_entry(ann, roller.locator("button.roll").click)
        expect(gm.card(use.seq)).to_contain_text("Spark")
        reading = next_entry(gm, button(queue, "Success").click)
        expect(ann.card(reading.seq)).to_contain_text("Success")
        expect(button(sheet, f"Change money: ${money_left}")).to_be_visible()
        expect(panel(sheet, "In effect")).to_contain_text("1 minute left")
        expect(token).to_have_attribute("data-icons", "Spark 3")

    takes_effect(15)
    # Without the Abort option, only the GM can cut it short.
    expect(panel(sheet, "In effect").get_by_role("button")).to_have_count(0)
    press(panel(gm.window("gm"), "Gifts in effect"), "End: Wren · Spark 3")
    expect(token).to_have_attribute("data-icons", "")

    takes_effect(5)
    gm.setup().get_by_label("The game clock follows Foundry's world time").check()
    gm.page.evaluate("game.time.set(30)")
    expect(panel(sheet, "In effect")).to_contain_text("30 seconds left")
    gm.page.evaluate("game.time.set(60)")
    expect(token).to_have_attribute("data-icons", "")
    expect(panel(sheet, "In effect")).to_have_count(0)

    ann.types("/rw Spark")
    expect(ann.notice("Spark is not ready")).to_be_visible()
    assert len(world.hub.all("ChatMessage")) == 5


def test_a_gift_that_affects_only_its_user_ignores_the_targeted_token(server, open_world):
    world = open_world(server)
    table, gm = world.table, world.open_gm()
    ann = world.open("ann").connected()
    blink = {"name": "Blink", "kind": "gift", "level": 3, "area": "self"}
    blast = blink | {"name": "Blast", "options": [{"option": "area", "levels": 1}]}
    world.give("ann", {"name": "Wren", "abilities": [blink, blast]})
    ogre = table.character("Ogre\nClub 3")
    table.gm.does("fight.show", character=ogre)
    gm.drags_to_the_map("Ogre")
    ann.targets("Ogre")
    ann.page.wait_for_function("game.user.targets.size")

    tray = pick(ann.window("sheets"), "Blink")
    expect(tray.get_by_role("button", name="Attack Ogre")).to_have_count(0)
    assert "attack" not in ann.sends("/rw Blink")
    assert [each.target for each in ann.sends("/rw Blast").contests] == [ogre]
