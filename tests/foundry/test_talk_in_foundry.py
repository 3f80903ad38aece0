from contextlib import closing

from playwright.sync_api import expect

from foundry.tabs import next_entry


def test_a_whisper_waits_on_the_status_light_and_is_never_a_chat_message(server, open_world):
    world = open_world(server)
    gm, bea = world.open_gm(), world.table.seat("Bea")

    bea.does("message.send", text="<b>I take</b> the key", to=world.table.gm.id)
    expect(gm.pending("Bea whispers")).to_be_visible()
    with closing(world.table.gm.connect()) as socket:
        for _ in range(50):  # which leaves the whisper out of a snapshot
            socket.does("clock.advance", seconds=1)
    gm.reload()
    gm.pending("Bea whispers to GM: <b>I take</b> the key").click()
    expect(gm.pending()).to_have_count(0)
    line = gm.window("feed").get_by_role("textbox", name="Message")
    line.fill("/w bea Nobody saw")
    answer = next_entry(gm, lambda: line.press("Enter"))

    assert (answer.message.to, answer.message.text) == (bea.id, "Nobody saw")
    expect(line).to_be_in_viewport()
    expect(gm.cards).to_have_count(0)

    bea.does("message.send", text="And the map", to=world.table.gm.id)
    expect(gm.reload().pending("whispers")).to_have_text(["Bea whispers to GM: And the map"])
