"""Links in journals, the buttons on cards, and waiting for 3D dice."""

from playwright.sync_api import expect

from foundry.tabs import next_entry, sheet
from support.pages import button, dialog, press


def test_journal_links_and_the_buttons_on_cards(server, open_world):
    world = open_world(server, 13)
    gm = world.open_gm()
    ann, bo = (world.open(user).connected() for user in ("ann", "bo"))
    wren = world.give("ann", "Wren\nClimb 3")
    for tab in (ann, bo):
        tab.close_windows()
    text = "A cliff. [[/rw mod -2 <b>Rain]] [[/rw ask Climb # Go up]]{Climb it} [[/rw Climb]]"
    text += " [[/rw secretmod -3 Gas]]{Open the door} [[/rw secretmod -1 Curse]]"

    def follows(tab, label):
        draw = "async (text) => board.replaceChildren(await simulation.enrich(text))"
        tab.page.evaluate(draw, text)
        return next_entry(tab, tab.page.locator("#board a", has_text=label).last.dblclick)

    pushed = follows(gm, "mod -2 <b>Rain")
    assert pushed.changes[pushed.modifiers[0]].character == wren
    asked = follows(gm, "Climb it")
    expect(bo.card(asked.seq)).to_contain_text("The GM asks Wren to roll Climb: Go up.")
    expect(bo.card(asked.seq).get_by_role("button")).to_have_count(0)
    answer = next_entry(ann, button(ann.card(asked.seq), "Roll Climb").click)
    assert answer.changes[asked.requests[0]].answered == answer.seq
    assert answer.seq == pushed.seq + 2, "a double click runs a link's line once"

    rolled = follows(ann, "Climb")
    for tab, label, tooltip in (
        (ann, "Climb it", "/rw ask Climb # Go up"),
        (ann, "Open the door", ""),
        (ann, "For the GM", ""),
        (gm, "Open the door", "/rw secretmod -3 Gas"),
    ):
        link = tab.page.get_by_role("link", name=label)
        link.hover()
        expect(link).to_have_attribute("title", tooltip)
    assert next_entry(gm, lambda: link.press("Enter")).modifiers
    press(gm.card(rolled.seq), f"Amend entry {rolled.seq}")
    amendment = next_entry(gm, dialog(gm.page).get_by_role("button", name="Easy").first.click)
    expect(bo.card(rolled.seq)).to_contain_text(f"Amended in #{amendment.seq}")
    dice = world.table.gm.does("dice.roll", formula="1d6")
    press(gm.card(dice.seq), f"Undo entry {dice.seq}")
    expect(bo.card(dice.seq)).to_contain_text("Undone by GM")

    again = world.table.gm.does("request.make", characters=[wren], primary="Climb").seq
    expect(button(ann.card(again), "Roll Climb")).to_be_visible()
    expect(ann.card(again)).not_to_contain_text("no longer open")
    world.table.gm.does("request.close", asked=again)
    expect(ann.card(again)).to_contain_text("This request is no longer open.")
    expect(ann.notice("Wren is no longer asked to roll: Climb")).to_have_count(1)

    gm.press("controls", "Rollwire GM screen")
    press(gm.window("gm"), "Settings")
    gm.window("gm").get_by_label("Apply damage by itself").check()
    gm.close_windows()
    expect(gm.notice("A change in Settings is not saved yet")).to_have_count(1)
    gm.press("controls", "Rollwire GM screen")
    press(gm.window("gm"), "Settings")
    expect(gm.window("gm").get_by_label("Apply damage by itself")).to_be_checked()
    gm.close_windows()

    gm.switches_hiding_secrets()
    expect(gm.light).to_contain_text("secrets hidden")
    link.hover()
    expect(link).to_have_attribute("title", "")


def test_windows_wait_for_dice_so_nice(server, open_world):
    world = open_world(server)
    world.open_gm()
    ann = world.open("ann").connected()
    world.give("ann")
    ann.page.evaluate("game.modules.get('rollwire').api.open('feed')")
    ann.page.evaluate("void (dice = simulation.enableDiceSoNice())")

    for mode in ("Public", "GM"):
        ann.types(f"/rw Dexterity # A {mode} try", mode)
        ann.page.wait_for_function("dice.rolling.length")
        expect(ann.window("feed")).not_to_contain_text(f"A {mode} try")
        ann.page.evaluate("dice.land()")
        expect(ann.window("feed")).to_contain_text(f"A {mode} try", timeout=5000)
    rolls = [entry.roll.dice for entry in world.table.gm.history() if "roll" in entry]
    assert ann.observed("animated") == rolls
    assert ann.observed("sounds") == []


def test_a_roll_has_foundrys_dice_sound_once_for_those_who_see_its_dice(server, open_world):
    world = open_world(server)
    gm, ann = world.open_gm(), world.open("ann").connected()
    pilot = world.give("ann")
    rolls = {"character": pilot, "primary": "Dexterity"}

    public = world.table.gm.does("roll", **rolls)
    blind = world.table.gm.does("roll", visibility="blind", **rolls)
    asked = world.table.gm.does("request.make", characters=[pilot], primary="Dexterity")
    for tab in (gm, ann):
        expect(tab.card(asked.seq)).to_be_visible()

    carried = [world.messages(each.seq)[0].get("sound") for each in (public, blind, asked)]
    assert carried == ["sounds/dice.wav", None, None]
    assert (gm.observed("sounds"), ann.observed("sounds")) == ([["sounds/dice.wav", False]], [])


def test_an_amended_card_keeps_the_gms_buttons(server, open_world):
    world = open_world(server)
    table, gm = world.table, world.open_gm()
    wren = table.character(sheet("Wren", 9, 1, Sword=30), table.seat("Ann"))
    ogre = table.character(sheet("Ogre", 99, 1, Club=1))
    blow = table.gm.does("roll", character=wren, primary="Sword", targets=[ogre])
    card = gm.stored_card(blow.seq)

    for band in ("Normal", "Easy"):
        card.get_by_role("button", name="Amend entry").click()
        amendment = next_entry(gm, button(dialog(gm.page), band).click)
        expect(button(card, f"Undo entry {amendment.seq}")).to_be_visible()
    damage = amendment.card.action.against[0].damage
    button(card, f"Apply {damage} damage").press("Enter")
    expect(card.locator(".chat-card")).to_contain_text(f"{damage} damage applied")

    def has_it_redrawn(difficulty):
        """Foundry draws the message afresh once its stored text has changed."""
        drawn = card.element_handle()
        table.gm.does("roll.amend", seq=blow.seq, difficulty=difficulty)
        gm.page.wait_for_function("drawn => !drawn.isConnected", arg=drawn)

    has_it_redrawn(-90)
    expect(card.locator(".rollwire-host")).to_be_focused()

    card.get_by_role("button", name="Amend entry").click()
    dialog(gm.page).get_by_label("Applicability").fill("-2")
    has_it_redrawn(-80)
    expect(gm.page.locator("dialog:modal").get_by_label("Applicability")).to_have_value("-2")
    expect(dialog(gm.page).get_by_label("Applicability")).to_be_focused()


def test_old_cards_come_to_life_after_a_reload(server, open_world):
    world = open_world(server)
    table, gm = world.table, world.open_gm()
    wren = table.character("Wren\nClimb 3", table.seat("Ann"))
    asked = table.gm.does("request.make", characters=[wren], primary="Climb")
    secret = table.gm.does("dice.roll", formula="1d6 # Wandering monster", visibility="gm")
    undone = table.gm.does("dice.roll", formula="1d8")
    expect(gm.card(undone.seq)).to_be_visible()
    table.gm.does("entry.undo", seq=undone.seq)
    for _ in range(55):
        table.gm.does("clock.advance", seconds=1)

    gm.reload()
    expect(gm.card(secret.seq)).to_contain_text("Wandering monster")
    expect(gm.card(undone.seq)).to_contain_text("Undone by GM")
    assert next_entry(gm, button(gm.card(asked.seq), "Roll Climb").click).roll.character == wren
