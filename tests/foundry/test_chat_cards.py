"""Each public roll is one card, and nothing private is in any document."""

from playwright.sync_api import expect

from foundry.tabs import sum_in
from support.clients import wait_until

AWKWARD = """D'Arc "Hex" <b>& [[1d10]] @UUID[Actor.flyer] https://example.org"""


def test_each_roll_is_one_card_whoever_is_connected(world):
    table = world.table
    gm = world.open_gm()
    ann = world.open("ann").connected()
    tabs = [gm, gm.twin().connected(), ann, ann.twin().connected()]
    pilot = world.give("ann")
    rolled = []

    def roll_on_the_web():
        return table.gm.does("roll", character=pilot, primary="Jet Pilot")

    def check(entry):
        rolled.append(entry)
        for tab in tabs:
            expect(tab.card(entry.seq)).to_have_count(1)
        (message,) = world.messages(entry.seq)
        assert message["whisper"] == []
        return message

    def is_taken_by_the_gm(entry):
        """It has a head start, but on a busy machine another tab can still come first."""
        wait_until(
            lambda: (
                gm.observed("mishaps.hung")
                or any(message["author"] == "ann" for message in world.messages(entry.seq))
            )
        )
        return gm.observed("mishaps.hung")

    def leave(*leaving):
        for tab in leaving:
            tab.close()
            tabs.remove(tab)

    assert check(ann.sends("/rw Jet Pilot + Reaction Time"))["author"] == "ann"
    for tab in tabs:
        tab.page.locator("#chat-mode").select_option(label="Blind")
    check(roll_on_the_web())
    assert [tab.observed("animated") for tab in tabs] == [[e.roll.dice for e in rolled]] * 4

    def silence_the_gm(moment):
        gm.page.evaluate(
            f"Object.assign(simulation.mishaps, {{posting: 'hang {moment} storing', hung: 0}})"
        )
        while not is_taken_by_the_gm(entry := roll_on_the_web()):
            check(entry)
        return entry

    # The chosen tab stalls, and wakes to post a card that another has posted meanwhile.
    leave(tabs[1])
    stalled = silence_the_gm("before")
    expect(gm.card(stalled.seq)).to_be_visible()
    with gm.page.expect_response("**/write"):
        gm.page.evaluate("simulation.mishaps.wake()")
    check(stalled)

    # It dies between posting and saying so. A second post would show only where none is rejected.
    unanswered = None if world.hub.rejects_duplicates else silence_the_gm("after")
    leave(gm)
    if unanswered:
        check(unanswered)

    # The world has no GM.
    assert check(roll_on_the_web())["author"] == "ann"
    animated_twice = 0 if world.hub.rejects_duplicates else 1
    assert len(ann.observed("animated")) == len(rolled) + animated_twice

    # Nobody is in Foundry for this one.
    address, browser = ann.page.url, ann.page.context
    leave(*tabs)
    missed = roll_on_the_web()
    page = browser.new_page()
    page.goto(address)
    tabs.append(world.tab_of(page).connected())
    check(roll_on_the_web())
    assert world.messages(missed.seq) == []
    assert len(world.hub.all("ChatMessage")) == len(rolled)


def test_cards_hold_only_what_a_spectator_may_see(world):
    table = world.table
    gm = world.open_gm()
    ann = world.open("ann").connected()
    pilot = world.give("ann", {"name": AWKWARD, "abilities": [{"name": AWKWARD, "level": 3}]})
    ogre = table.character("Ogre\nBone Crushing 7")

    marked_up = ann.sends(f"/rw {AWKWARD} #  {AWKWARD}")
    card = gm.stored_card(marked_up.seq)
    assert sum_in(card)[0] == (AWKWARD, 3)
    expect(card.locator("h4")).to_have_text(AWKWARD)
    expect(card.locator("em")).to_have_text([AWKWARD] * 2)

    gm.sends("/rw secretmod -4 Old Curse")
    cursed = table.gm.does("roll", character=pilot, primary=AWKWARD)
    assert sum_in(ann.card(cursed.seq)) == [(AWKWARD, 3), ("d10", -cursed.roll.dice[0])]
    crushing = table.gm.does("roll", character=ogre, primary="Bone Crushing")
    expect(ann.card(crushing.seq)).to_contain_text("Only the GM sees this sum")

    modes = {"GM": "gm", "Blind": "blind", "Self": "gm"}
    private = {}
    for mode, visibility in modes.items():
        private[mode] = entry = ann.sends(f"/rw {AWKWARD} # Pick the {mode} lock", mode)
        assert entry.roll.visibility == visibility
        expect(gm.card(entry.seq)).to_contain_text(f"Pick the {mode} lock")
        (message,) = world.messages(entry.seq)
        assert f">Private: entry #{entry.seq} of the Rollwire feed.<" in message["content"]
        assert (message["rolls"], message["speaker"]) == ([], {"alias": "Rollwire"})
    expect(ann.notice("the GM sees this one too")).to_be_visible()
    expect(ann.card(private["Blind"].seq)).to_contain_text("Only the GM sees the die")
    assert sum_in(ann.card(private["GM"].seq))[0] == (AWKWARD, 3)
    table.gm.does("dice.roll", formula="1d20", label="Wandering wyrm", visibility="gm")

    plain = table.gm.does("dice.roll", formula="2d6+1", label="Loot")
    expect(ann.card(plain.seq)).to_contain_text(f"= {plain.plain.total}")
    assert ann.observed("animated")[-1] == plain.draws.faces
    expect(ann.cards.locator("visible=true")).to_have_count(7)
    expect(gm.cards.locator("visible=true")).to_have_count(8)

    table.gm.does("sheet.correct", character=pilot, record=pilot, field="name", value="Wren")
    amendment = table.gm.does("roll.amend", seq=marked_up.seq, difficulty=-5)
    expect(card).to_contain_text("Amended after the die")
    expect(card.locator("h4")).to_have_text("Wren")
    assert sum_in(card)[-1] == ("Result", amendment.roll.result)
    table.gm.does("entry.undo", seq=amendment.seq)
    expect(card).not_to_contain_text("Amended")
    assert sum_in(card)[-1] == ("Result", marked_up.roll.result)
    table.gm.does("entry.undo", seq=plain.seq)
    expect(ann.card(plain.seq)).to_contain_text("Undone by GM")
    assert len(ann.observed("animated")) == 4

    pool = table.gm.does("dice.roll", formula="40d4r1!>=3")
    expect(ann.card(pool.seq)).to_contain_text(f"= {pool.plain.total} successes")
    assert ann.observed("animated")[-1] == pool.draws.faces

    secrets = ["Old Curse", "Bone Crushing", "Pick the", "wyrm", table.spectator.token]
    shared = world.everything_shared()
    assert [s for s in (*secrets, *gm.tokens(), *ann.tokens()) if s in shared] == []
    assert ann.page.evaluate("[isSecureContext, crypto.subtle]") == [False, None]
