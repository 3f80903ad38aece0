from playwright.sync_api import expect

from support.pages import PHONE, assert_accessible, card, downloaded_log, feed, show

PILOT = "Test Pilot\nJet Pilot 3 (d)\nReaction Time 3\nDexterity 3"
AWKWARD = 'D\'Arc "Hex" <b>& [[1d10]]'
SECOND_DIE = [
    "Miracle",
    "Favorable",
    "Favorable",
    "Twice",
    "3 times",
    "4 times",
    "8 times",
    "Mishap",
    "Mishap",
    "Disaster",
]


def test_a_card_opens_into_its_sum_and_the_gm_amends_and_undoes_it(table):
    ann = table.seat("Ann")
    pilot = table.character(PILOT, ann)
    gm, watcher = table.gm.open(theme="dark"), table.spectator.open(width=PHONE)

    rolled = table.gm.does(
        "roll", character=pilot, primary="Jet Pilot", helpers=["Dexterity"], difficulty=10
    )

    face = rolled.roll.dice[0]
    seen = card(watcher, rolled.seq)
    seen.locator("summary").click()
    expect(seen.locator("dl > div")).to_have_text(
        [
            "Jet Pilot +3",
            "Dexterity +3",
            "Difficult ability +1",
            "Easy task +10",
            f"d10 −{face}",
            f"Result{17 - face}",
        ]
    )
    expect(watcher.get_by_role("log")).to_contain_text(
        f"Test Pilot, Jet Pilot with Dexterity, Success ({17 - face})"
    )
    expect(seen.get_by_role("button", name="Undo")).to_have_count(0)
    expect(card(gm, 1).get_by_role("button", name="Undo")).to_have_count(0)
    assert_accessible(watcher)

    gm.get_by_role("button", name=f"Amend entry {rolled.seq}").click()
    gm.get_by_role("dialog").get_by_role("button", name="Simple").click()
    amended = card(watcher, rolled.seq + 1)
    expect(amended).to_contain_text(f"Amends #{rolled.seq}, which was Success ({17 - face})")
    expect(seen).to_contain_text(f"Amended in #{rolled.seq + 1}: Success ({12 - face})")

    gm.get_by_role("button", name=f"Undo entry {rolled.seq + 1}").click()
    expect(seen).not_to_contain_text("Amended")
    gm.get_by_role("button", name=f"Undo entry {rolled.seq}", exact=True).click()
    expect(seen).to_contain_text("Undone by GM")
    expect(seen.locator(".told")).to_have_css("text-decoration-line", "line-through")
    assert_accessible(gm)

    show(watcher, "Sheets")
    table.gm.does("roll", character=pilot, primary="Dexterity")
    expect(watcher.get_by_title("Open the feed")).to_contain_text("Test Pilot rolls Dexterity")


def test_each_seat_reads_and_downloads_only_its_own_version_of_the_log(table):
    ann = table.seat("Ann")
    hero = table.character({"name": AWKWARD, "abilities": [{"name": "Bow", "level": 4}]}, ann)
    ogre = table.character("Ogre\nClub 7")
    while (ten := ann.does("roll", character=hero, primary="Bow")).roll.dice[0] != 10:
        pass
    formula = ann.does("roll", character=hero, primary="Bow", attempt="=1+1")
    blind = ann.does("roll", character=hero, primary="Bow", visibility="blind")
    secret = table.gm.does("roll", character=ogre, primary="Club", visibility="gm")
    open_npc = table.gm.does("roll", character=ogre, primary="Club")
    table.gm.does(
        "modifier.push", characters=[hero], value=-3, label="Curse", lasts="next_roll", hidden=True
    )
    cursed = ann.does("roll", character=hero, primary="Bow")

    page = ann.open()

    expect(card(page, formula.seq).locator(".deed")).to_have_text(f"{AWKWARD} rolls Bow")
    expect(card(page, blind.seq).get_by_role("img", name="Hidden d10")).to_be_visible()
    second_die = card(page, ten.seq).locator(".second-die")
    expect(second_die.get_by_role("img")).to_have_text(str(ten.roll.dice[1]))
    expect(second_die).to_contain_text(SECOND_DIE[ten.roll.dice[1] - 1])
    expect(card(page, secret.seq)).to_have_count(0)
    expect(card(page, open_npc.seq)).to_contain_text("Only the GM sees this sum.")
    expect(card(page, cursed.seq)).to_contain_text("Only the GM sees the rest of this sum.")
    rows = {int(row["Entry"]): row for row in downloaded_log(page)}
    assert (rows[formula.seq]["Character"], rows[formula.seq]["Attempt"]) == (AWKWARD, "'=1+1")
    assert rows[formula.seq]["Result"] == str(formula.roll.result)
    assert (rows[blind.seq]["Die"], rows[cursed.seq]["Result"]) == ("", "")
    assert "Club" not in str(rows)
    assert "Curse" not in str(rows)


def test_history_pages_both_ways_and_stays_light_and_discreet(table):
    ogre = table.character("Ogre\nClub 7")
    secret = table.gm.does("roll", character=ogre, primary="Club", visibility="gm")
    socket = table.gm.connect()
    newest = [socket.does("clock.advance", seconds=1) for _ in range(210)][-1]
    socket.close()
    page = table.gm.open()
    cards = feed(page).locator(".entry")

    for oldest in (*range(newest.seq - 79, 1, -40), 1):
        page.get_by_text("Show older").click()
        expect(card(page, oldest)).to_be_visible()
    expect(card(page, secret.seq)).to_contain_text("Club")
    shown = cards.evaluate_all("cards => cards.map(each => Number(each.dataset.seq))")
    assert shown == list(range(120, 0, -1))
    page.get_by_text("Show newer").click()
    expect(cards.first).to_have_attribute("data-seq", "160")
    page.get_by_text("Back to the newest").click()
    expect(cards.first).to_have_attribute("data-seq", str(newest.seq))

    page.get_by_label("Show", exact=True).select_option("Rolls")
    page.get_by_text("Show older").click()
    expect(cards).to_have_count(1)

    page.get_by_label("Hide secrets").check()
    expect(page.get_by_text("Club")).to_have_count(0)
    page.get_by_label("Search the feed").fill(f"#{secret.seq}")
    expect(feed(page)).to_contain_text("Nothing matches")
    show(page, "Share")
    expect(page.get_by_text("Links are hidden")).to_be_visible()
    assert "Ogre" not in page.content()
    assert "Ogre" not in str(downloaded_log(page))
    page.reload()
    expect(page.get_by_label("Hide secrets")).to_be_checked()
    assert "Ogre" not in page.content()


def test_cards_show_an_effect_a_ruling_and_the_gms_hidden_lines(table):
    deadly = {"text": "Deadly", "mechanic": "plus_to_effect", "amount": 2}
    bow = {"name": "Bow", "level": 15, "specials": [deadly]}
    archer = table.character({"name": "Archer", "abilities": [bow]}, table.seat("Ann"))
    ruled = table.gm.does("roll", character=archer, primary="Bow", ruling="half")
    push = table.gm.does(
        "modifier.push", characters=[archer], value=-3, label="Hex", lasts="next_roll", hidden=True
    )
    shot = table.gm.does(
        "roll", character=archer, primary="Bow", specials=[{"ability": "Bow", "special": 0}]
    )

    page = table.gm.open()

    expect(card(page, ruled.seq).locator("summary")).to_contain_text("Ruled with no d10½ success")
    expect(card(page, ruled.seq).get_by_text("Amend")).to_have_count(0)
    expect(card(page, push.seq)).to_contain_text("GM only")
    expect(card(page, ruled.seq)).not_to_contain_text("GM only")
    expect(card(page, shot.seq)).to_contain_text("players do not see the sum")
    face = shot.roll.dice[0]
    lines = card(page, shot.seq).locator("dl > div")
    expect(lines).to_contain_text(
        ["Hex hidden−3", f"Result{12 - face}", "special +2", f"Effect{14 - face}"]
    )


def test_an_amended_card_strikes_out_what_no_longer_follows(table):
    costly = {"option": "costly", "cost": 10}
    field = {"name": "Field", "level": 5, "duration": "constant", "options": [costly]}
    livia = table.character({"name": "Livia", "money": 50, "abilities": [field]}, table.seat("Ann"))
    rolled = table.gm.does("roll", character=livia, primary="Field", difficulty=40)
    watcher = table.spectator.open()

    amended = table.gm.does("roll.amend", seq=rolled.seq, difficulty=-80)

    expect(card(watcher, rolled.seq).locator("del")).to_have_text("Field is kept up.")
    expect(card(watcher, amended.seq)).to_contain_text("Taken back: Field is kept up.")


def test_a_reader_who_has_scrolled_down_is_offered_the_way_to_a_new_entry(table):
    pilot = table.character(PILOT, table.seat("Ann"))
    for _ in range(15):
        table.gm.does("roll", character=pilot, primary="Dexterity")
    gm = table.gm.open()
    back = gm.get_by_role("button", name="Back to the newest")
    feed(gm).get_by_text("is open.").scroll_into_view_if_needed()
    expect(gm.get_by_label("Search the feed")).not_to_be_in_viewport()
    expect(back).to_have_count(0)

    table.gm.does("roll", character=pilot, primary="Jet Pilot")

    expect(back).to_be_in_viewport()
    back.click()
    expect(feed(gm).get_by_text("rolls Jet Pilot")).to_be_in_viewport()
    expect(back).to_have_count(0)
