"""Actors, tokens, targets and the combat tracker."""

import re

from playwright.sync_api import expect

from foundry.tabs import next_entry, sheet
from support.clients import wait_until
from support.pages import button, pick, press

DEFAULT_TOKENS = ["Brute", "Crate", "Flyer"]


def order(table):
    return table.gm.asks("fight.order")


def expect_tracker(tab, names, up, round_number):
    expect(tab.tracker.locator("b")).to_have_text(names)
    expect(tab.tracker.locator(".up b")).to_have_text(up)
    expect(tab.tracker.locator("h4")).to_have_text(f"Round {round_number}")


def test_a_fight_from_token_targets_to_a_defeated_combatant(server, open_world):
    world = open_world(server, 13)
    table = world.table
    gm = world.open_gm()
    second_tab = world.open_gm()
    ann = world.open("ann").connected()
    wren = world.give("ann", sheet("Wren", 9, 3, Sword=30, Dodge=2))
    ann.close_windows()
    table.character(sheet("Raider", 4217, 1, Secret_Jab=30))
    lurker = table.character(sheet("Lurking Horror", 6113, 9, Devour=4))

    a_hero_is_given_an_actor(world, wren)
    gm.drags_to_the_map("Wren", "Raider")
    gm.token("Raider").click()
    gm.page.keyboard.press("Control+v")
    expect(ann.token("Raider")).to_have_count(2)
    wait_until(
        lambda: sum("character" in str(each.get("flags")) for each in world.hub.all("Token")) == 2
    )
    expect(ann.token("Wren")).to_have_attribute("data-bars", "9/9")
    expect(ann.token("Raider").first).to_have_attribute("data-bars", "")

    # From here on the GM opens no Rollwire window.
    for token in (gm.token("Wren"), *gm.token("Raider").all()):
        token.click(modifiers=[] if token.text_content() == "Wren" else ["Shift"])
    gm.page.locator("#toggle-combat").click()
    expect(gm.tracker.locator("li")).to_have_count(3)
    expect(button(gm.tracker, "Roll d20")).to_have_count(0)
    press(gm.tracker, "Begin")
    fighters = ["Wren", "Raider", "Raider 2"]
    expect(ann.tracker.locator(".up b")).to_have_text("Wren")
    gm.combatant("Raider 2").get_by_label("Initiative").fill("0")
    gm.page.keyboard.press("Enter")
    expect_tracker(ann, fighters, "Wren", 1)
    assert [place.name for place in order(table).places] == fighters
    table.gm.does("fight.join", characters=[lurker])

    wren_wounds_a_raider(gm, ann)
    press(ann.tracker, "Next turn")
    expect_tracker(gm, fighters, "Raider", 1)
    a_raider_strikes_back(gm, ann, wren)

    gm.reload()
    press(gm.tracker, "Next turn")
    expect_tracker(ann, fighters, "Raider 2", 1)
    press(gm.tracker, "Previous turn")
    expect_tracker(gm, fighters, "Raider", 1)
    press(gm.tracker, "Next round")
    expect_tracker(second_tab, fighters, "Wren", 2)

    ann.token("Wren").dblclick()
    tray = pick(ann.page.locator("form.application"), "Sword")
    blow = next_entry(ann, button(tray, "Attack Raider 2").click)
    ann.close_windows()
    applies(gm, blow.seq, "Raider 2", 3000)
    expect(ann.combatant("Raider 2")).to_have_class("defeated")
    expect(ann.token("Raider 2")).to_have_attribute("data-icons", "Down")
    press(gm.combatant("Raider"), "Defeat")
    expect(ann.token("Raider")).to_have_attribute("data-icons", "Down")
    assert [place.down for place in order(table).places] == [False, True, True, False]
    press(gm.combatant("Raider"), "Defeat")
    expect(ann.token("Raider")).to_have_attribute("data-icons", "")
    expect(ann.combatant("Raider")).not_to_have_class("defeated")

    assert (len(world.hub.all("Combat")), len(world.hub.all("Combatant"))) == (1, 3)
    assert world.names("Actor") == [*DEFAULT_TOKENS, "Raider", "Wren"]
    assert world.names("ActiveEffect") == ["Down"]
    assert len(world.hub.all("ChatMessage")) == 3
    assert len(ann.page.evaluate("game.modules.get('rollwire').api.characters()")) == 1
    assert len(gm.page.evaluate("game.modules.get('rollwire').api.characters()")) == 4

    press(gm.tracker, "End combat")
    expect(ann.tracker).to_be_empty()
    assert order(table).round == 0
    expect(gm.page.locator(".application")).to_have_count(0)
    secrets = r"Lurking|Devour|Secret Jab|Old Curse|\b(4217|6113|2217|2000|3000)\b"
    assert re.findall(secrets, world.everything_shared()) == []
    assert lurker not in world.everything_shared()


def a_hero_is_given_an_actor(world, wren):
    actor = wait_until(
        lambda: next((a for a in world.hub.all("Actor") if "ann" in a.get("ownership", {})), None)
    )
    assert (actor["name"], actor["type"]) == ("Wren", "rollwire.character")
    assert actor["ownership"] == {"default": 0, "ann": 3}
    assert actor["flags"]["rollwire"]["link"]["character"] == wren
    assert world.hub.documents["User", "ann"]["character"] == actor["_id"]


def applies(gm, seq, target, amount):
    press(gm.card(seq), f"Change the damage to {target}")
    gm.card(seq).get_by_label(f"Damage to {target}", exact=True).fill(str(amount))
    expect(button(gm.card(seq), f"Apply {amount} damage")).to_be_visible()
    # As when Foundry redraws the message while the GM types, which makes a new element.
    gm.stored_card(seq).locator("rollwire-card").evaluate(
        "card => card.replaceWith(Object.assign(new card.constructor(), { flags: card.flags }))"
    )
    gm.page.keyboard.press("Enter")


def wren_wounds_a_raider(gm, ann):
    ann.targets("Raider 2")
    ann.page.wait_for_function("game.user.targets.size")
    blow = ann.sends("/rw Sword")
    expect(ann.card(blow.seq)).to_contain_text("Wren hits Raider 2")
    expect(ann.card(blow.seq).get_by_role("button")).to_have_count(0)
    expect(ann.token("Raider 2")).to_have_attribute("data-bars", "3/3")
    applies(gm, blow.seq, "Raider 2", 2000)
    expect(ann.token("Raider 2")).to_have_attribute("data-bars", "2/3")
    expect(ann.token("Raider")).to_have_attribute("data-bars", "3/3")


def a_raider_strikes_back(gm, ann, wren):
    table = gm.world.table
    table.gm.does("defence.set", character=wren, ability="Dodge", automatic=False)
    gm.token("Wren").click()
    gm.sends("/rw mod -2 Mud")
    gm.sends("/rw secretmod -1 Old Curse")
    expect(ann.token("Wren")).to_have_attribute("data-icons", "Mud −2")
    gm.token("Raider").click()
    gm.targets("Wren")
    gm.page.wait_for_function("game.user.targets.size")
    jab = gm.sends("/rw Secret Jab")

    press(ann.card(jab.seq), "Roll Dodge")
    expect(button(ann.card(jab.seq), "Roll Dodge")).to_have_count(0)
    expect(ann.token("Wren")).to_have_attribute("data-icons", "")
    applies(gm, jab.seq, "Wren", 4)
    expect(ann.token("Wren")).to_have_attribute("data-bars", "5/9")


def test_a_fight_that_starts_in_rollwire_fills_the_tracker(server, open_world):
    world = open_world(server)
    table, gm = world.table, world.open_gm()
    ann = world.open("ann").connected()
    wren = world.give("ann", sheet("Wren", 9, 3, Sword=3))
    ann.close_windows()
    wolf = {"sort": "creature", "sheet": sheet("Wolf", 7, 2, Bite=3)}
    table.gm.does("library.save", material=wolf)
    for count in range(1, 6):
        gm.drags_to_the_map("Wolf") if count == 1 else pastes(gm, "Wolf")
        expect(gm.token("Wolf")).to_have_count(count)

    def wolves():
        links = (each.get("flags", {}).get("rollwire") for each in world.hub.all("Token"))
        characters = [link["character"] for link in links if link and "character" in link]
        return len(set(characters)) == 5 and characters

    first, second, third, *_ = wait_until(wolves)
    assert len(table.gm.asks("fight.targets", character=wren).targets) == 5
    assert world.names("Actor") == [*DEFAULT_TOKENS, "Wolf", "Wren"]

    # A player's target is shown, so that it can be rolled against.
    ann.token("Wolf").first.hover()
    ann.page.keyboard.press("t")
    expect(ann.token("Wolf").first).to_have_attribute("data-bars", "3/3")

    table.gm.does("fight.join", characters=[wren, first, second])
    expect_tracker(ann, ["Wren", "Wolf"], "Wren", 1)
    expect(gm.tracker.locator("li")).to_have_class(["up", "", "hidden"])
    press(gm.combatant("Wren"), "Hide")
    gm.notice("cannot be hidden in the turn order").click()
    table.gm.does("damage.down", character=second)
    table.gm.does("fight.move", character=first, to=1)
    expect_tracker(ann, ["Wolf", "Wren"], "Wolf", 1)
    assert world.names("ActiveEffect") == []
    assert not any(each["defeated"] for each in world.hub.all("Combatant"))
    press(gm.tracker.locator(".hidden"), "Hide")
    expect(ann.combatant("Wolf 2")).to_have_class("defeated")

    gm.token("Wolf 2").click()
    gm.page.keyboard.press("Delete")
    expect(ann.tracker.locator("b")).to_have_text(["Wolf", "Wren"])
    gm.token("Wolf").last.click()
    gm.page.locator("#toggle-combat").click()
    expect(ann.tracker.locator("b")).to_have_text(["Wolf", "Wren", "Wolf 5"])

    table.gm.does("fight.end")
    expect(ann.tracker).to_be_empty()
    a_disguise_holds_and_a_token_with_no_character_is_left_out(gm, ann, wren, third)
    table.gm.does("character.assign", character=wren)
    wait_until(lambda: world.hub.documents["User", "ann"]["character"] is None)
    ann.page.wait_for_function("game.actors.contents.every((each) => !each.ownership.ann)")
    an_actor_that_two_npcs_share_is_given_to_nobody(gm)


def an_actor_that_two_npcs_share_is_given_to_nobody(gm):
    world, table = gm.world, gm.world.table
    mule = table.character(sheet("Mule", 9, 1, Kick=1))
    gm.drags_to_the_map("Mule")
    expect(gm.token("Mule")).to_have_count(1)
    pastes(gm, "Mule")
    wait_until(lambda: "Mule 2" in str(table.gm.asks("fight.targets", character=mule)))
    gm.page.wait_for_function(
        "game.scenes.contents.flatMap((s) => s.tokens.contents).filter("
        "(t) => t.name.startsWith('Mule') && t.flags.rollwire?.uuid === t.uuid).length === 2"
    )

    table.gm.does("character.assign", character=mule, owner=world.seat_of("ann"))

    # The token's bars are drawn after its actor has been dealt with.
    expect(gm.token("Mule").first).to_have_attribute("data-bars", "9/9")
    assert not any(each.get("ownership", {}).get("ann") for each in world.hub.all("Actor"))


def a_disguise_holds_and_a_token_with_no_character_is_left_out(gm, ann, wren, gone):
    table = gm.world.table
    table.gm.does("character.remove", character=gone)
    prince = table.character(sheet("Lost Prince", 9, 8, Dagger=3))
    gm.drags_to_the_map("Wren", "Lost Prince")
    a_tokens_name_is_a_disguise(gm, prince)
    stray = next(t for t in gm.world.hub.all("Token") if gone in str(t.get("flags")))
    gm.page.locator(f"#token-{stray['_id']}").click()
    for name in ("Wren", "Beggar"):
        gm.token(name).click(modifiers=["Shift"])
    gm.page.locator("#toggle-combat").click()
    expect(gm.tracker.locator("li")).to_have_count(3)

    press(gm.tracker, "Begin")

    expect(gm.notice("Left out of the fight: Wolf.")).to_be_visible()
    expect_tracker(ann, ["Beggar", "Wren"], "Beggar", 1)
    press(ann.tracker, "Next turn")
    ann.notice("It is not your turn").click()
    gm.token("Beggar").click()
    stab = gm.sends("/rw Dagger").seq
    expect(ann.card(stab)).to_contain_text("Beggar")
    assert "Lost Prince" not in str(
        [gm.world.hub.all(kind) for kind in ("Token", "ChatMessage", "Combatant")]
    )

    unmasking = table.gm.does("character.unmask", character=prince)
    expect(ann.token("Lost Prince")).to_be_visible()
    table.gm.does("entry.undo", seq=unmasking.seq)
    expect(ann.token("Beggar")).to_be_visible()

    table.gm.does("fight.show", character=prince, shown=False)
    expect(ann.tracker.locator("b")).to_have_text(["Wren"])
    gm.press("controls", "Rollwire GM screen")
    gm.window("gm").get_by_role("button", name="Table", exact=True).click()
    expect(gm.window("gm").get_by_text("really Lost Prince")).to_be_visible()
    gm.close_windows()

    for documents in ("game.actors", "canvas.scene.tokens"):
        gm.page.evaluate(f"void {documents}.find((e) => e.name === 'Wren').update({{name: 'W'}})")
        gm.notice("Rename the character on its sheet").click()

    # The unseen foe is up, and Ann is told that it is her turn.
    ended = next_entry(ann, lambda: press(ann.tracker, "Next turn"))
    assert ended.notices == ["Wren is done for the round."]
    assert [place.character for place in order(table).places if place.has_gone] == [wren]
    a_scene_says_what_holds_it_up(gm, ann, wren, prince)


def a_tokens_name_is_a_disguise(gm, prince):
    table = gm.world.table

    def renames(old, new):
        gm.page.evaluate(
            "([old, name]) => void canvas.scene.tokens.find((e) => e.name === old).update({name})",
            [old, new],
        )
        gm.notice(f"will know this character as {new}").click()
        return table.gm.asks("character.sheet", character=prince).name

    table.gm.does("character.disguise", character=prince, name="Pilgrim")
    expect(gm.token("Pilgrim")).to_be_visible()
    assert renames("Pilgrim", "Lost Prince") == "Lost Prince"
    assert renames("Lost Prince", "Beggar") == "Beggar"


def a_scene_says_what_holds_it_up(gm, ann, wren, prince):
    table = gm.world.table
    table.gm.does("settings.change", section="fight_rules", values={"simultaneous": True})
    next_entry(gm, lambda: table.gm.does("roll", character=prince, primary="Dagger"))

    for label in ("Next turn", "Next round"):
        press(gm.tracker, label)
        gm.notice("Resolve what has been declared first").click()
    press(ann.tracker, "Next turn")
    expect(ann.notice("Nobody has a turn")).to_be_visible()

    table.gm.does("fight.resolve")
    table.gm.does("roll", character=wren, primary="PF")
    table.gm.does("fight.resolve")
    expect(ann.pending("Declare what Wren does")).to_have_count(0)
    ann.page.evaluate("document.querySelectorAll('.notification').forEach((each) => each.click())")
    table.gm.does("fight.next")
    expect(ann.tracker.locator("h4")).to_have_text("Round 2")
    expect(ann.pending("Declare what Wren does")).to_be_visible()
    assert ann.notice("Declare what Wren does").count() == 1


def pastes(gm, name):
    gm.token(name).first.click()
    gm.page.keyboard.press("Control+v")


def test_a_system_that_refuses_the_modules_actors_has_its_own_linked(server, open_world):
    world = open_world(server, takes_sub_types=False)
    table, gm = world.table, world.open_gm()
    wren = table.character(sheet("Wren", 9, 3, Sword=3), table.seat("Ann"))

    expect(gm.notice("does not take Rollwire's actors")).to_be_visible()
    expect(gm.setup().get_by_label("Make an actor for each")).not_to_be_checked()
    gm.window("setup").get_by_label("Wren").select_option(label="Flyer")
    table.gm.does("modifier.push", characters=[wren], value=1, label="Blessed")

    expect(gm.token("Flyer")).to_have_attribute("data-icons", "Blessed +1")
    assert world.names("Actor") == DEFAULT_TOKENS
    expect(gm.self_test()).to_contain_text("own type, with bars: does not work")

    table.character(sheet("Brute", 9, 1, Club=1))
    table.gm.does("fight.join", characters=[wren])
    expect(gm.tracker.locator("li")).to_have_count(1)
    gm.close_windows()
    other = next(name for name in DEFAULT_TOKENS if name != "Flyer")
    gm.token(other).click()
    gm.page.locator("#toggle-combat").click()
    expect(gm.tracker.locator("li")).to_have_count(2)
    gm.setup().get_by_label("Brute").select_option(label=other)
    expect(gm.notice("A combatant has left the tracker")).to_be_visible()
