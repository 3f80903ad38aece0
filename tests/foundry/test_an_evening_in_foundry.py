"""Windows, chat commands, actors, the hotbar, time and macros."""

from playwright.sync_api import expect

from foundry.tabs import next_entry, sum_in
from support.pages import pick


def labels(entry):
    return [line.label for line in entry.roll.lines if line.label != "Miracle"]


def test_an_evening_without_leaving_foundry(server, open_world):
    world = open_world(server)
    table = world.table
    gm = world.open_gm()
    gm.setup().get_by_label("Make an actor for each").click()
    gm.close_windows()
    ann = world.open("ann").connected()
    expect(ann.window("sheets")).to_contain_text("You have no character yet")
    ann.close_windows()
    pilot = world.give("ann")
    abilities = [{"name": "C++", "level": 2}, {"name": "Charts", "level": 1}]
    navigator = table.character(
        {"name": "Navigator", "abilities": abilities}, owner=table.seat("Bo")
    )

    windows_keep_to_themselves(ann)
    actors_stand_for_characters(gm, ann, pilot)
    chat_commands_push_and_roll(gm, ann, pilot, navigator)
    a_request_opens_the_roll(gm, ann, pilot)
    the_hotbar_takes_abilities_and_presets(gm, ann, pilot)
    a_presets_key_leaves_the_hotbar_alone(gm, pilot, navigator)
    the_clock_follows_world_time(gm)
    macros_have_an_api(ann, pilot)
    a_slow_action_calls_when_it_is_ready(table, ann, pilot)
    a_quick_attack_says_when_it_is_blind(gm, pilot, navigator)


def windows_keep_to_themselves(ann):
    sheets, page = ann.window("sheets"), ann.page
    expect(ann.button("controls", "GM screen")).to_have_count(0)
    page.keyboard.press("Shift+K")
    view = sheets.locator(".rollwire")
    expect(view).to_contain_text("Jet Pilot")
    expect(view).to_be_focused()

    expect(view).to_have_css("text-transform", "none")
    expect(view).to_have_css("user-select", "text")
    expect(view.get_by_role("button").first).to_have_css("letter-spacing", "normal")
    expect(page.locator("#board")).to_have_css("padding", "0px")
    for theme in ("light", "dark"):
        page.evaluate("theme => document.body.className = 'theme-' + theme", theme)
        expect(view).to_have_css("color-scheme", theme)

    drop = "new DragEvent('drop', {bubbles: true, cancelable: true, composed: true})"
    is_left_to_the_browser = view.evaluate(f"view => view.dispatchEvent({drop})")
    assert not is_left_to_the_browser

    pick(sheets, "Jet Pilot", more=True)
    keys = ann.observed("keys")
    sheets.get_by_label("What are you trying?").press_sequentially("Walk 1")
    assert ann.observed("keys") == keys
    sheets.get_by_role("button", name="Build a gift or skill").click()
    expect(sheets.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    expect(sheets.get_by_role("dialog")).to_have_count(0)
    assert "keydown Escape" not in ann.observed("keys")
    ann.press("controls", "Rollwire sheets")
    expect(sheets.get_by_label("What are you trying?")).to_have_value("Walk 1")

    page.locator("#chat-mode").select_option(label="Blind")
    expect(sheets.get_by_label("Who sees it")).to_have_value("blind")
    page.locator("#chat-mode").select_option(label="Public")
    sheets.get_by_role("button", name="Put away").click()
    ann.close_windows()


def actors_stand_for_characters(gm, ann, pilot):
    hub = gm.world.hub
    hub.store("Actor", "update", {"_id": "flyer", "flags": {"core": {"sheetClass": "system.Own"}}})
    choice = gm.setup().get_by_label("Test Pilot")
    for actor, sheet in (
        ("Flyer", "RollwireSheet"),
        ("No actor", "Own"),
        ("Flyer", "RollwireSheet"),
    ):
        choice.select_option(label=actor)
        for tab in (gm, ann):
            tab.page.wait_for_function(
                "sheet => game.actors.get('flyer').flags.core.sheetClass.endsWith(sheet)", arg=sheet
            )
    gm.close_windows()

    ann.button("tokens", "Flyer").dblclick()
    sheet = ann.page.locator("form.application")
    sheet.evaluate("frame => frame.classList.add('themed', 'theme-light')")
    expect(sheet.locator(".rollwire")).to_have_css("color-scheme", "light")
    sheet.get_by_role("button", name="Use Jet Pilot").click()
    entry = next_entry(ann, sheet.get_by_role("button", name="Roll", exact=True).click)
    expect(gm.card(entry.seq)).to_be_visible()
    assert gm.world.messages(entry.seq)[0]["speaker"]["token"] == "token-flyer"
    expect(ann.window("sheets")).to_have_count(0)
    ann.close_windows()

    ann.press("tokens", "Flyer", button="right")
    expect(ann.page.locator("#hud button")).to_have_count(1)
    ann.press("hud", "Rollwire sheets")
    expect(ann.window("sheets")).to_contain_text("Jet Pilot")
    ann.close_windows()

    gm.press("tokens", "Flyer", button="right")
    gm.press("hud", "Rollwire modifiers")
    push = gm.window("push")
    push.get_by_text("Why, how long").click()
    push.get_by_label("Why").fill("Tailwind")
    assert pushed_to(next_entry(gm, push.get_by_label("Push +1").click)) == [pilot]
    gm.press("tokens", "Crate")
    expect(push).to_contain_text("None of the selected tokens")
    gm.press("tokens", "Flyer")
    expect(push).to_contain_text("to Test Pilot")
    gm.close_windows()


def pushed_to(entry):
    return [entry.changes[modifier].character for modifier in entry.modifiers]


def chat_commands_push_and_roll(gm, ann, pilot, navigator):
    gm.page.locator("#board").click()
    assert pushed_to(gm.sends("/rw mod +1 Dawn & <mist>")) == [pilot, navigator]
    gm.press("tokens", "Crate")
    for line, words in (
        ("/rw mod -2 Darkness", "None of the selected"),
        ("/rw Charts", "Who rolls?"),
    ):
        gm.types(line)
        expect(gm.notice(words)).to_be_visible()
    gm.press("tokens", "Flyer", modifiers=["Shift"])
    assert pushed_to(gm.sends("/rw mod -2 Darkness")) == [pilot]

    ann.pending("Darkness −2 on Test Pilot").click()
    expect(ann.window("sheets")).to_contain_text("Dawn & <mist>")
    ann.close_windows()
    entry = ann.sends("/RW  jet pilot + Reaction Time+Dexterity")
    abilities = [("Jet Pilot", 3), ("Reaction Time", 3), ("Dexterity", 3)]
    modifiers = [("Tailwind", 1), ("Dawn & <mist>", 1), ("Darkness", -2)]
    assert sum_in(ann.card(entry.seq))[:6] == abilities + modifiers

    gm.page.evaluate("id => game.modules.get('rollwire').api.openSheet(id)", navigator)
    gm.press("tokens", "Crate")
    assert labels(gm.sends("/rw C++ + Charts"))[:2] == ["C++", "Charts"]
    gm.close_windows()

    refusals = {
        "/rw mod 2 Luck": "Only the GM",
        "/rw mod -2": "Give a number",
        "/rw Yodel": "Yodel",
    }
    for line, words in refusals.items():
        ann.types(line)
        expect(ann.notice(words)).to_be_visible()
    ann.types("/rwanda")
    ann.types("/rw help")
    expect(ann.window("help")).to_contain_text("/rw mod -2 Darkness")
    assert ann.observed("untaken") == ["/rwanda"]
    ann.close_windows()


def a_request_opens_the_roll(gm, ann, pilot):
    asking = {"characters": [pilot], "primary": "Dexterity", "attempt": "Dodge the mast"}
    (request,) = gm.world.table.gm.does("request.make", **asking).requests
    ann.pending("asked to roll: Dodge the mast").click()
    entry = next_entry(
        ann, ann.window("sheets").get_by_role("button", name="Roll", exact=True).click
    )
    assert (entry.roll.primary, entry.changes[request].answered) == ("Dexterity", entry.seq)

    gm.world.table.gm.does("request.make", **asking | {"attempt": "Duck"})
    ann.pending("asked to roll: Duck").click()
    sheets = ann.window("sheets")
    tray = sheets.get_by_role("form", name="Roll", exact=True)
    expect(tray).to_be_visible()
    next_entry(ann, sheets.get_by_label("The GM asks for a roll").get_by_text("Roll Dex").click)
    expect(tray).to_have_count(0)


def the_hotbar_takes_abilities_and_presets(gm, ann, pilot):
    def drag(tab, window, text, slot):
        source = tab.window(window).locator("[draggable=true]", has_text=text)
        source.drag_to(tab.button("hotbar", f"Slot {slot}"))

    def assign(tab, window, text, slot):
        drag(tab, window, text, slot)
        tab.page.wait_for_function("slot => game.user.hotbar[slot]", arg=slot)

    ann.page.evaluate("simulation.hotbar.locked = true")
    drag(ann, "sheets", "Jet Pilot", 1)
    expect(ann.notice("The hotbar is locked")).to_be_visible()
    ann.page.evaluate("simulation.hotbar.locked = false")
    assign(ann, "sheets", "Reaction Time", 1)
    assert labels(next_entry(ann, ann.button("hotbar", "Slot 1").click)) == ["Reaction Time"]

    gm.world.table.gm.does("preset.save", value=-3, label="Evil Eye", hidden=True)
    gm.press("controls", "Rollwire GM screen")
    assign(gm, "gm", "Evil Eye", 2)
    gm.press("tokens", "Flyer")
    assert pushed_to(next_entry(gm, gm.button("hotbar", "Slot 2").click)) == [pilot]
    assert [macro["name"] for macro in gm.world.hub.all("Macro")] == ["Reaction Time", "Rollwire 1"]
    assert "Evil Eye" not in gm.world.everything_shared()


def a_presets_key_leaves_the_hotbar_alone(gm, pilot, navigator):
    window = gm.window("gm")
    window.get_by_text("Why, how long").click()
    window.get_by_label("Why").press("1")
    window.get_by_role("button", name="Seats").click()
    window.get_by_role("button", name="Table", exact=True).click()
    expect(window.get_by_label("Why")).to_have_value("1")
    window.get_by_role("heading", name="Modifiers").click()
    keys = gm.observed("keys")

    assert pushed_to(next_entry(gm, lambda: gm.page.keyboard.down("1"))) == [pilot, navigator]
    assert gm.observed("keys") == keys
    gm.page.keyboard.up("1")
    gm.close_windows()


def the_clock_follows_world_time(gm):
    a_thousand_years = 1000 * 365 * 86400

    def set_time(seconds):
        gm.page.evaluate("time => game.time.set(time)", a_thousand_years + seconds)

    def wait_for_progress(test):
        gm.page.wait_for_function(f"game.settings.get('rollwire', 'clockProgress').value.{test}")

    set_time(0)
    gm.setup().get_by_label("The game clock follows").click()
    gm.page.wait_for_function("game.settings.get('rollwire', 'clockOffset').value")
    assert next_entry(gm, lambda: set_time(60)).changes.clock.now == 60
    for seconds in (60, 0, 30):
        set_time(seconds)
    passed = next_entry(gm, lambda: set_time(90))
    assert passed.changes.clock.now == 90

    gm.world.table.gm.does("entry.undo", seq=passed.seq)
    wait_for_progress("undone === 30")
    gm.reload()
    passed = next_entry(gm, lambda: set_time(100))
    assert passed.changes.clock.now == 70

    # A GM who also rewinds Foundry's time does not have to wait for it to catch up.
    wait_for_progress("reached === 70")
    gm.world.table.gm.does("entry.undo", seq=passed.seq)
    wait_for_progress("undone === 40")
    set_time(60)
    wait_for_progress("undone === 0")
    assert next_entry(gm, lambda: set_time(65)).changes.clock.now == 65


def a_quick_attack_says_when_it_is_blind(gm, pilot, navigator):
    gm.world.table.gm.does("fight.join", characters=[pilot, navigator])
    gm.close_windows()
    gm.page.locator("#chat-mode").select_option(label="Blind")
    gm.press("controls", "Rollwire GM screen")
    expect(gm.window("gm").get_by_text("Click a target to roll blind")).to_be_visible()


def macros_have_an_api(ann, pilot):
    characters, answered, hooked = ann.page.evaluate(
        """async () => {
          const { api } = game.modules.get("rollwire");
          const hooked = new Promise((resolve) => Hooks.on("rollwire.roll", resolve));
          const answer = await api.roll({ primary: "Dexterity" });
          return [api.characters().map((each) => each.name), answer.entry.roll, (await hooked).roll];
        }"""
    )
    assert characters == ["Test Pilot", "Navigator"]
    assert answered == hooked
    assert (hooked["character"], "result" in hooked) == (pilot, False)


def a_slow_action_calls_when_it_is_ready(table, ann, pilot):
    refit = {"name": "Refit", "basis": ["MA"], "time": "hours"}
    table.gm.does("ability.grant", character=pilot, ability=refit)
    begun = table.gm.does("roll", character=pilot, primary="Refit").begun
    ann.close_windows()

    table.gm.does("begun.ready", begun=begun)

    ann.pending("can go ahead: Refit").click()
    expect(ann.window("sheets").get_by_role("button", name="Go ahead with Refit")).to_be_visible()
