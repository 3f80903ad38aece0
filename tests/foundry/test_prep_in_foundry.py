"""From an empty table to a launched encounter, without the web page."""

from playwright.sync_api import expect

from support.pages import dialog, press


def test_a_pack_is_added_and_its_encounter_fills_the_tracker(server, open_world):
    world = open_world(server)
    gm = world.open_gm()
    ann = world.open("ann").connected()
    world.give("ann", "Wren\nSword 3")
    gm.press("controls", "Rollwire GM screen")
    press(gm.window("gm"), "Prep")
    press(gm.window("gm"), "Add Rollwire Fantasy")
    press(dialog(gm.page), "Add to the library")
    press(gm.window("gm"), "Launch Wolves at dusk")
    gm.close_windows()

    # The wolves have no tokens yet.
    fighters = ["Wolf 1", "Wolf 2", "Wolf 3", "Wren"]
    expect(ann.tracker.locator("b")).to_have_text(fighters)
    expect(ann.tracker.locator(".up b")).to_have_text("Wolf 1")
    faces = [each.get("img") for each in world.hub.all("Combatant")]
    assert faces.count("modules/rollwire/faces/slate-paw.svg") == 3

    press(gm.combatant("Wolf 2"), "Defeat")
    expect(gm.combatant("Wolf 2")).to_have_class("defeated")
    press(gm.tracker, "Next turn")
    expect(gm.tracker.locator(".up b")).to_have_text("Wolf 3")
    press(gm.tracker, "Previous turn")
    expect(ann.tracker.locator(".up b")).to_have_text("Wolf 1")

    gm.drags_to_the_map("Wolf 1")
    ann.page.wait_for_function("game.combats.contents[0].combatant?.token?.name === 'Wolf 1'")
    expect(ann.tracker.locator("b")).to_have_text(fighters)
