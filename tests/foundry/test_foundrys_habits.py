"""Foundry takes stray keys, drops its notifications, and can refuse a message without a word."""

import re
from pathlib import Path
from subprocess import check_output

from playwright.sync_api import expect

from support.pages import dialog, press


def test_keys_stay_in_a_dialog_whose_focused_button_has_gone(server, open_world):
    world = open_world(server)
    gm = world.open_gm()
    gm.press("tokens", "Crate")
    gm.press("controls", "Rollwire sheets")
    press(gm.window("sheets"), "New character")
    form = dialog(gm.window("sheets"))
    press(form, "Fill in a form")
    form.get_by_label("Name", exact=True).first.fill("Half Made")
    press(form, "Add an ability")
    form.get_by_role("button", name="Remove ability").last.click()
    assert gm.page.evaluate("document.activeElement === document.body")

    for key in ("Backspace", "Delete", "1", "Escape"):
        gm.page.keyboard.press(key)

    assert [key for key in gm.observed("keys") if "keydown" in key] == []
    expect(gm.token("Crate")).to_be_visible()
    press(gm.window("sheets"), "New character")
    expect(form.get_by_label("Name", exact=True).first).to_have_value("Half Made")

    gm.page.keyboard.press("Escape")
    gm.press("tokens", "Crate")
    gm.page.keyboard.press("Backspace")
    expect(gm.token("Crate")).to_have_count(0)


def test_what_is_pending_outlasts_the_notifications(server, open_world):
    world = open_world(server)
    ann = world.open("ann")
    ann.types("/rw Dexterity")
    expect(ann.notice("That was not sent.")).to_be_visible()
    table, gm = world.table, world.open_gm()
    ann.connected()
    expect(ann.window("sheets")).to_contain_text("You have no character yet")
    expect(ann.pending()).to_have_text([re.compile("make your character")])
    pilot = world.give("ann")

    for number in range(6):
        table.gm.does("request.make", characters=[pilot], attempt=f"Task {number}")
    table.gm.does("modifier.push", characters=[pilot], value=-2, label="Darkness")

    expect(ann.pending()).to_have_count(7)
    expect(ann.notice("Task 0")).to_have_count(0)
    expect(ann.pending("Task 0")).to_be_visible()

    setup = gm.setup()
    world.hub.store("Actor", "create", {"_id": "later", "name": "Straggler", "type": "npc"})
    expect(setup.get_by_label("Test Pilot")).to_contain_text("Straggler")

    table.gm.does("damage.take", character=pilot, amount=1)
    heal = {"type": "damage.heal", "character": pilot}
    ann.page.evaluate("heal => game.modules.get('rollwire').api.send(heal)", heal)
    expect(gm.pending("Test Pilot heals 1")).to_be_visible()
    table.gm.does("sheet.correct", character=pilot, record=pilot, field="name", value="Ace")
    expect(gm.pending("Ace heals 1")).to_be_visible()


def test_a_gm_is_told_when_players_cannot_reach_the_address(server, open_world):
    world = open_world(server)
    gm = world.open_gm()
    expect(gm.setup()).to_contain_text(re.compile("only on this computer.*--share"))
    expect(gm.light).to_have_class(re.compile("good"))

    world.hub.store("User", "update", {"_id": "bo", "active": True})
    expect(gm.pending()).to_have_text("Bo is in Foundry, but not connected to Rollwire.")
    expect(gm.light).to_have_class(re.compile("warn"))


def test_private_addresses_are_told_from_public_ones():
    private = [
        "192.168.1.20",
        "172.31.0.2",
        "10.0.0.5",
        "100.64.0.1",
        "[fd00::1]",
        "den.local",
        "den",
    ]
    public = ["172.32.0.2", "100.128.0.1", "[2001:db8::1]", "10.example.org", "local.example.org"]
    source = Path(__file__).parents[2] / "foundry-module" / "src" / "addresses.ts"
    module = check_output(["npx", "esbuild", source], text=True, cwd=source.parents[2])
    sorting = f"{private + public}.filter((host) => isPrivate(`http://${{host}}:8000/`))"

    script = f"{module}console.log(...{sorting})"
    assert check_output(["node", "--input-type=module"], input=script, text=True).split() == private


def test_a_card_that_foundry_refuses_is_not_counted_as_posted(server, open_world):
    world = open_world(server)
    gm = world.open_gm()
    ann = world.open("ann").connected()
    world.give("ann")
    ann.close_windows()

    ann.page.evaluate("simulation.mishaps.posting = 'refuse dice'")
    expect(gm.card(ann.sends("/rw Jet Pilot").seq)).to_have_count(1)

    ann.page.evaluate("simulation.mishaps.posting = 'refuse all'")
    expect(ann.card(ann.sends("/rw Dexterity").seq)).to_have_count(1)
