"""The feed, the overlay, Foundry's chat and the CSV agree on a roll, whatever becomes of it."""

from playwright.sync_api import expect

from support.pages import card, downloaded_log


def test_every_drawing_agrees_after_a_reveal_an_amendment_and_an_undo(server, open_world):
    world = open_world(server)
    table = world.table
    chat = world.open_gm()
    ann = table.seat("Bea")
    archer = table.character("Archer\nBow 20", ann)
    feed = table.spectator.open()
    overlay = table.windows.open(f"{table.url}/#overlay={table.spectator.token}", width=600)
    expect(overlay.get_by_text("will appear here")).to_be_visible()
    overlay.clock.install()
    overlay.clock.pause_at("2100-01-01")

    private = ann.does("roll", character=archer, primary="Bow", visibility="gm")
    face = private.roll.dice[0]
    seq = table.gm.does("roll.reveal", seq=private.seq).seq

    def all_show(result):
        in_chat = chat.stored_card(seq).locator(".chat-card")
        for drawing in (card(feed, seq), overlay.locator(".toast"), in_chat):
            expect(drawing).to_contain_text(f"{face} = {result}")
        (row,) = (row for row in downloaded_log(feed) if row["Entry"] == str(seq))
        assert (row["By"], row["Result"], row["Outcome"]) == ("Bea", str(result), "Success")

    all_show(20 - face)
    amendment = table.gm.does("roll.amend", seq=private.seq, difficulty=-5)
    all_show(15 - face)
    undo = table.gm.does("entry.undo", seq=amendment.seq)
    all_show(20 - face)
    table.gm.does("entry.undo", seq=undo.seq)
    all_show(15 - face)
    # The private roll's own card, and the one that revealed it.
    expect(chat.cards).to_have_count(2)

    dice = ann.does("dice.roll", formula="2d6kh1", visibility="gm")
    seq = table.gm.does("roll.reveal", seq=dice.seq).seq
    for drawing in (card(feed, seq), overlay.locator(".toast").last, chat.card(seq)):
        expect(drawing).to_contain_text("Bea rolls 2d6kh1")
    row = downloaded_log(feed)[-1]
    assert row["By"] == "Bea"
    assert f"({min(die.face for die in dice.plain.dice)})" in row["Die"]

    table.gm.does("modifier.push", characters=[archer], value=-3, label="Curse", hidden=True)
    ann.does("roll", character=archer, primary="Bow")
    assert downloaded_log(table.gm.open())[-1]["Lines"] == "Bow +20; Curse -3 (hidden)"


def test_an_attack_keeps_one_chat_card_through_its_defence_and_its_damage(server, open_world):
    world = open_world(server)
    table, chat = world.table, world.open_gm()
    ann = table.seat("Bea")
    archer, ogre = table.character("Archer\nDodge 2", ann), table.character("Ogre\nClub 30")
    ann.does("defence.set", character=archer, ability="Dodge", automatic=False)

    attack = table.gm.does("roll", character=ogre, primary="Club", targets=[archer])
    expect(chat.card(attack.seq)).to_contain_text("Ogre attacks Archer")
    (request,) = (each for each in attack.changes.values() if each.record == "roll_request")
    ann.does("roll", character=archer, primary="Dodge", request=request.id)
    expect(chat.card(attack.seq)).to_contain_text("Ogre hits Archer")
    table.gm.does("damage.apply", seq=attack.seq, target=archer, amount=1)

    expect(chat.card(attack.seq)).to_contain_text("1 damage applied")
    expect(chat.cards).to_have_count(1)
