from playwright.sync_api import expect


def test_a_presets_key_works_in_the_gms_window_and_leaves_the_hotbar_alone(server, open_world):
    world = open_world(server)
    world.table.character("Scout\nListen 6", world.table.seat("Bo"))
    world.table.gm.does("preset.save", value=-3, label="Darkness")
    gm = world.open_gm()
    gm.press("controls", "Rollwire GM screen")
    window = gm.window("gm")
    keys = gm.observed("keys")

    window.get_by_label("Why").press("1")
    window.get_by_role("heading", name="Modifiers").click()
    gm.page.keyboard.press("1")

    expect(window.get_by_label("Why")).to_have_value("1")
    expect(window.get_by_role("listitem", name="Scout").locator(".modifier")).to_have_count(1)
    assert gm.observed("keys") == keys
