import json

from playwright.sync_api import expect

from support.fighting import RAIDER, THAREK
from support.pages import PHONE, assert_accessible, card, press


def test_one_card_tells_an_attack_from_the_prompt_to_the_damage_and_its_undoing(table):
    ann = table.seat("Ann")
    tharek, raider = table.character(json.dumps(THAREK), ann), table.character(json.dumps(RAIDER))
    ann.does("defence.set", character=tharek, automatic=False)
    gm, player = table.gm.open(theme="dark"), ann.open(width=PHONE)

    blow = {"character": raider, "primary": "Axe", "targets": [tharek], "difficulty": 20}
    seq = table.gm.does("roll", **blow).seq
    expect(card(gm, seq)).to_contain_text("Raider attacks Tharek")
    expect(player.get_by_text("Defend against Raider", exact=True)).to_be_visible()
    press(player, "Roll Shield")

    expect(card(gm, seq)).to_contain_text("Raider hits Tharek")
    expect(card(gm, seq)).to_contain_text("Axe, against Shield")
    press(card(gm, seq), "Change the damage to Tharek")
    expect(card(gm, seq).get_by_label("Damage to Tharek", exact=True)).to_be_focused()
    gm.keyboard.type("3")
    assert_accessible(gm)
    press(card(gm, seq), "Apply 3 damage")
    expect(card(gm, seq)).to_contain_text("3 damage applied")
    expect(player.get_by_role("img", name="Health: 7 of 10")).to_be_visible()

    press(gm, f"Undo entry {seq}")
    expect(card(gm, seq)).to_contain_text("Undone")
    expect(player.get_by_role("img", name="Health: 10 of 10")).to_be_visible()

    seq = table.gm.does("roll", **blow, visibility="blind").seq
    press(player, "Roll Shield")
    expect(card(gm, seq)).to_contain_text("Raider hits Tharek")
    expect(gm.get_by_text("Revealed", exact=True)).to_have_count(0)
    press(gm, f"Reveal entry {seq}")
    expect(gm.get_by_text("Revealed", exact=True)).to_have_count(1)
