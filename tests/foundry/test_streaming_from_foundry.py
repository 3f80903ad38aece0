"""A GM whose Foundry is on the stream, and rolls that must stay off it."""

from playwright.sync_api import expect

from foundry.tabs import newest, sheet
from support.clients import wait_until
from support.pages import button, dialog, pick, press


def test_secrets_stay_hidden_through_a_reload_and_in_a_new_tab(server, open_world):
    world = open_world(server)
    gm = world.open_gm()
    lurker = world.table.character("Lurker\nDevour 4")
    secret = world.table.gm.does("roll", character=lurker, primary="Devour", visibility="gm")
    expect(gm.card(secret.seq)).to_contain_text("Devour")

    gm.switches_hiding_secrets()
    expect(gm.card(secret.seq)).to_have_count(0)
    gm.page.reload()
    for tab in (world.tab_of(gm.page), gm.twin()):
        expect(tab.light).to_have_text("Rollwire: Connected (secrets hidden)")
        assert tab.page.evaluate("game.modules.get('rollwire').api.characters()") == []
        expect(tab.card(secret.seq)).to_have_count(0)

    gm.switches_hiding_secrets()
    expect(gm.reload().card(secret.seq)).to_contain_text("Devour")


def test_hiding_reaches_an_open_tab_and_showing_stays_in_its_own(server, open_world):
    world = open_world(server)
    streamed = world.open_gm()
    other = streamed.twin().connected()

    streamed.switches_hiding_secrets()
    expect(other.light).to_have_text("Rollwire: Connected (secrets hidden)")
    other.switches_hiding_secrets()
    other.connected()
    streamed.page.reload()

    expect(streamed.light).to_have_text("Rollwire: Connected (secrets hidden)")
    other.reload()


def test_a_fight_is_run_with_secrets_hidden(server, open_world):
    world = open_world(server)
    table, gm = world.table, world.open_gm()
    ann = world.open("ann").connected()
    wren = world.give("ann", sheet("Wren", 9, 1, Sword=3))
    ann.close_windows()
    foes = [table.character(sheet(*each, Sword=3)) for each in (("Ogre", 9, 3), ("Imp", 9, 2))]
    gm.drags_to_the_map("Wren", "Ogre", "Imp")
    table.gm.does("fight.join", characters=[wren, *foes])
    expect(gm.tracker.locator(".up b")).to_have_text("Ogre")
    gm.switches_hiding_secrets()
    expect(gm.light).to_have_text("Rollwire: Connected (secrets hidden)")

    press(gm.tracker, "Next turn")
    expect(gm.tracker.locator(".up b")).to_have_text("Imp")
    table.gm.does("fight.turn")
    expect(gm.tracker.locator(".up b")).to_have_text("Wren")

    gm.token("Ogre").click()
    gm.types("/rw mod -2 Netted")
    expect(gm.notice("Done. It is secret")).to_be_visible()
    gm.targets("Wren")
    gm.page.wait_for_function("game.user.targets.size")
    blow = gm.sends("/rw Sword")
    assert blow.roll.character == foes[0]
    assert [each.target for each in blow.card.action.against] == [wren]

    ann.targets("Imp")
    expect(gm.notice("A player has targeted Imp")).to_be_visible()
    ann.token("Wren").dblclick()
    actor_sheet = ann.page.locator("form.application")
    press(pick(actor_sheet, "Sword"), "Roll")
    expect(actor_sheet.get_by_text("has not been shown")).to_be_visible()

    table.gm.does("fight.leave", character=foes[1])
    expect(gm.combatant("Imp")).to_have_count(0)
    gm.page.evaluate("void canvas.scene.tokens.find((e) => e.name === 'Imp').update({name: 'Cat'})")
    gm.token("Cat").click()
    gm.page.locator("#toggle-combat").click()
    expect(ann.combatant("Cat")).to_be_visible()
    assert table.gm.asks("character.sheet", character=foes[1]).name == "Cat"

    table.character("Rat\nBite 1")
    gm.switches_hiding_secrets()
    gm.connected().drags_to_the_map("Rat")
    gm.switches_hiding_secrets()
    expect(gm.light).to_have_text("Rollwire: Connected (secrets hidden)")
    ann.close_windows()
    ann.targets("Rat")
    expect(gm.notice("A player has targeted Rat")).to_be_visible()
    expect(ann.token("Rat")).to_have_attribute("data-bars", "")
    gm.switches_hiding_secrets()
    expect(ann.token("Rat")).to_have_attribute("data-bars", "3/3")


def test_a_foe_that_was_shown_joins_unseen_if_it_is_hidden_in_foundry(server, open_world):
    world = open_world(server)
    table, gm = world.table, world.open_gm()
    foes = [table.character(f"{name}\nClub 3") for name in ("Ogre", "Imp", "Rat")]
    table.gm.does("fight.show", characters=foes[1:])
    gm.drags_to_the_map("Ogre", "Imp", "Rat")
    for name in ("Ogre", "Imp"):
        gm.token(name).click()
        gm.page.locator("#toggle-combat").click()
    press(gm.combatant("Imp"), "Hide")
    expect(gm.tracker.locator("li.hidden b")).to_have_text(["Imp"])

    button(gm.tracker, "Begin").evaluate("begin => { begin.click(); begin.click(); }")
    expect(gm.tracker).to_contain_text("Round 1")
    gm.page.evaluate("canvas.scene.tokens.find((e) => e.name === 'Rat').update({hidden: true})")
    gm.token("Rat").click()
    gm.page.locator("#toggle-combat").click()

    expect(gm.tracker.locator("li.hidden b")).to_have_text(["Imp", "Rat"])
    told = [notice for entry in table.spectator.history() for notice in entry.get("notices", ())]
    assert [notice for notice in told if "Into the fight" in notice] == ["Into the fight: Ogre."]
    assert not gm.notice("in the fight already").count()
    showings = [each.notices for each in table.gm.history() if each.type == "fight.show"]
    assert showings.count(["Shown to the players: Ogre."]) == 1


def test_a_request_follows_the_visibility_menu(server, open_world):
    world = open_world(server)
    gm = world.open_gm()
    ann = world.open("ann").connected()
    world.give("ann", "Wren\nListen 3")
    ann.close_windows()

    asked = gm.sends("/rw ask Listen", "Blind")
    press(ann.card(asked.seq), "Roll Listen")
    answer = wait_until(lambda: (entry := newest(world.table)).seq > asked.seq and entry)
    assert answer.roll.visibility == "blind"
    assert not any("roll" in entry for entry in world.table.spectator.history())


def test_a_session_is_started_ended_and_read_in_foundry(server, open_world):
    world = open_world(server)
    gm = world.open_gm()
    ann = world.open("ann").connected()
    world.give("ann", "Wren\nClimb 3")
    gm.press("controls", "Rollwire GM screen")
    press(gm.window("gm"), "Sessions")
    press(gm.window("gm"), "Start a session")
    dialog(gm.page).get_by_role("button").last.click()
    expect(button(gm.window("gm"), "End the session")).to_be_visible()

    press(ann.window("sheets"), "Feed")
    press(ann.window("feed"), "Sessions")
    ann.sends("/rw Climb # Up the bell tower")
    ann.sends("/rw Climb # Into the vault", "GM")
    press(gm.window("gm"), "End the session")
    dialog(gm.page).get_by_role("button").last.click()
    expect(button(gm.window("gm"), "Start a session")).to_be_visible()
    expect(ann.window("feed").locator(".sessions")).to_contain_text("Up the bell tower")
    assert "Into the vault" not in world.everything_shared()


def test_what_is_out_of_sight_is_not_said_to_be_missing(server, open_world):
    world = open_world(server)
    gm = world.open_gm()
    world.table.character("Ogre\nClub 3")
    gm.drags_to_the_map("Ogre")
    gm.switches_hiding_secrets()

    gm.token("Ogre").dblclick()
    expect(gm.page.get_by_text("A secret sheet is out of sight")).to_be_visible()
    gm.close_windows()
    gm.press("controls", "Rollwire GM screen")
    press(gm.window("gm"), "Map")
    expect(gm.window("gm").get_by_text("your unseen characters are out of sight")).to_be_visible()
    press(gm.window("gm"), "Table")
    press(gm.window("gm"), "Start a fight")
    expect(dialog(gm.page)).to_contain_text("out of sight")
    press(dialog(gm.page), "Close")

    press(gm.window("gm"), "Feed")
    line, word = (
        gm.window("feed").get_by_label("Message"),
        gm.page.get_by_text("Sent. It is secret"),
    )
    line.fill("/gmroll 2d6")
    line.press("Enter")
    expect(word).to_be_visible()
    line.fill("Thunder rolls")
    line.press("Enter")
    expect(gm.window("feed").get_by_text("Thunder rolls", exact=True)).to_be_visible()
    expect(word).to_have_count(0)


def test_nothing_on_the_stream_gives_a_disguise_away(server, open_world):
    world = open_world(server)
    table, gm = world.table, world.open_gm()
    table.character("Wren\nBow 3", table.seat("Ann"))
    king = table.character("King Aldric\nSword 3")
    gm.drags_to_the_map("King Aldric")
    table.gm.does("character.disguise", character=king, name="Pilgrim")
    table.gm.does("fight.show", character=king)
    expect(gm.token("Pilgrim")).to_have_attribute("data-bars", "3/3")

    gm.drags_to_the_map("Pilgrim")
    expect(gm.notice("will know this character as Pilgrim 2.")).to_be_visible()
    gm.switches_hiding_secrets()
    expect(gm.light).to_have_text("Rollwire: Connected (secrets hidden)")
    assert not gm.notice("Pilgrim").count()

    gm.drags_to_the_map("Pilgrim")
    expect(gm.token("Pilgrim 3")).to_be_visible()
    assert not gm.notice("Pilgrim").count()
    gm.token("Pilgrim").dblclick()
    expect(gm.page.get_by_text("A secret sheet is out of sight")).to_be_visible()
    expect(gm.setup().get_by_label("Make an actor for each")).to_be_visible()
    expect(gm.page.get_by_text("Aldric")).to_have_count(0)


def test_a_push_goes_to_the_selected_token_and_never_to_the_party_instead(server, open_world):
    world = open_world(server)
    table, gm = world.table, world.open_gm()
    ann = table.seat("Ann")
    wren, ogre = table.character("Wren\nBow 3", ann), table.character("Ogre\nClub 3")
    gm.drags_to_the_map("Ogre")
    gm.switches_hiding_secrets()
    gm.token("Ogre").click()
    gm.press("controls", "Rollwire modifiers")
    push = gm.window("push")

    expect(push.get_by_text("to an unseen NPC")).to_be_visible()
    press(push, "Push −3")
    expect(push.get_by_text("Sent. It is secret")).to_be_visible()
    expect(gm.notice("Done. It is secret")).to_be_visible()
    assert [each.character for each in newest(table).changes.values()] == [ogre]
    blind = ann.does("roll", character=wren, primary="Bow", visibility="blind").seq
    expect(gm.page.get_by_text(f"Private: entry #{blind} ")).to_have_count(1)
    removal = table.gm.does("character.remove", character=ogre)
    expect(push.get_by_text("to a removed character")).to_be_visible()

    gm.close_windows()
    gm.switches_hiding_secrets()
    gm.press("controls", "Rollwire modifiers")
    expect(push.get_by_text("to a removed character")).to_be_visible()
    press(push, "Push −3")
    expect(push.get_by_text("no such character")).to_be_visible()
    gm.close_windows()
    gm.types("/rw Bow")
    expect(gm.notice("behind a selected token is no longer at the table")).to_be_visible()
    assert newest(table).seq == removal.seq


def test_a_shown_foe_is_placed_with_secrets_hidden_and_stays_down_after_its_fight(
    server, open_world
):
    world = open_world(server)
    table, gm = world.table, world.open_gm()
    ogre = table.character(sheet("Ogre", 9, 3, Club=3))
    table.gm.does("fight.show", character=ogre)
    table.gm.does("fight.join", characters=[ogre])
    gm.switches_hiding_secrets()

    gm.drags_to_the_map("Ogre")
    expect(gm.token("Ogre")).to_have_attribute("data-bars", "3/3")
    table.gm.does("damage.down", character=ogre)
    expect(gm.token("Ogre")).to_have_attribute("data-icons", "Down")
    press(gm.tracker, "End combat")
    expect(gm.tracker).to_be_empty()

    expect(gm.token("Ogre")).to_have_attribute("data-icons", "Down")
    gm.press("controls", "Rollwire GM screen")
    press(gm.window("gm"), "Start a fight")
    expect(dialog(gm.page).get_by_label("Ogre")).not_to_be_checked()


def test_a_card_knows_that_a_foes_damage_has_been_dealt_with(server, open_world):
    world = open_world(server)
    table, gm = world.table, world.open_gm()
    wren = table.character(sheet("Wren", 9, 1, Sword=30), table.seat("Ann"))
    ogre = table.character(sheet("Ogre", 900, 3))
    table.gm.does("fight.show", character=ogre)
    gm.switches_hiding_secrets()

    def blow():
        return table.gm.does("roll", character=wren, primary="Sword", targets=[ogre])

    def is_settled(entry):
        expect(gm.card(entry.seq)).to_contain_text("Any damage has been applied")
        expect(button(gm.card(entry.seq), "Apply the damage")).to_have_count(0)

    here, elsewhere = blow(), blow()
    press(gm.card(here.seq), "Apply the damage")
    is_settled(here)
    table.gm.does("damage.apply", seq=elsewhere.seq, target=ogre, amount=0)
    is_settled(elsewhere)
    is_settled(table.gm.does("roll.amend", seq=here.seq, difficulty=5))
    table.gm.does("settings.change", section="contest_rules", values={"apply_damage": True})
    is_settled(blow())


def test_the_one_hero_in_sight_is_not_taken_for_the_gms_only_character(server, open_world):
    world = open_world(server)
    table, gm = world.table, world.open_gm()
    table.character("Wren\nClimb 3", table.seat("Ann"))
    table.character("Ogre\nClimb 3")
    gm.switches_hiding_secrets()
    expect(gm.light).to_have_text("Rollwire: Connected (secrets hidden)")

    gm.types("/rw Climb")
    expect(gm.notice("Who rolls?")).to_be_visible()
    gm.page.evaluate("game.modules.get('rollwire').api.open('feed')")
    line = gm.window("feed").get_by_label("Message")
    line.fill("/rw Climb")
    line.press("Enter")

    expect(gm.window("feed").get_by_text("Who rolls?")).to_be_visible()
    assert not any("roll" in entry for entry in table.gm.history())


def test_a_shown_foe_is_ruled_down_and_up_and_rolled_for_with_secrets_hidden(server, open_world):
    world = open_world(server)
    table, gm = world.table, world.open_gm()
    ogre = table.character(sheet("Ogre", 9, 3))
    table.gm.does("fight.show", character=ogre)
    gm.switches_hiding_secrets()
    gm.press("controls", "Rollwire GM screen")

    for ruling, word in (("Is down", "down"), ("Fights on", "unhurt")):
        press(gm.window("gm"), "More for Ogre")
        press(dialog(gm.page), ruling)
        expect(gm.window("gm").get_by_role("img", name=f"Health: {word}")).to_be_visible()

    ann = table.seat("Ann")
    wren = table.character("Wren\nClimb 3", ann)
    asked = table.gm.does("request.oppose", actor=ogre, defender=wren, primary="PF")
    ann.does("roll", character=wren, primary="Climb", request=asked.requests[0])
    expect(button(gm.window("gm"), "Roll for Ogre")).to_be_visible()
    gm.close_windows()
    press(gm.card(asked.seq), "Roll for Ogre")
    expect(button(gm.card(asked.seq), "Roll for Ogre")).to_have_count(0)
    assert newest(table).contests[0].target == wren

    gm.press("controls", "Rollwire GM screen")
    expect(gm.window("gm").get_by_role("img", name="Health: unhurt")).to_be_visible()
    table.gm.does("request.make", characters=[ogre])  # of which this tab is sent nothing
    press(gm.window("gm"), "Call it off")
    expect(button(gm.window("gm"), "Roll for Ogre")).to_have_count(0)
