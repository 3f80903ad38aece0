from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.shapes import plain
from rollwire_rules.table.sessions.gaps import sittings_in
from rollwire_rules.table.sessions.markdown import as_text, pieces_of
from support.recaps import lines_on, markdown_for, recap_for


def spans(table):
    return [(each.first, each.get("last")) for each in table.spectator.records("session")]


def test_sessions_are_numbered_from_one_and_never_overlap(table):
    assert table.gm.is_refused("session.end").code == "conflict"
    start = table.gm.does("session.start", title="The ford")
    assert table.gm.is_refused("session.start").code == "conflict"
    end = table.gm.does("session.end")
    assert table.gm.is_refused("session.end").code == "conflict"
    assert table.gm.is_refused("session.start", since=end.seq).code == "conflict"
    second = table.gm.does("session.start")

    assert start.notices + second.notices == ["Session 1, “The ford”, begins.", "Session 2 begins."]
    assert spans(table) == [(start.seq, end.seq), (second.seq, None)]


def test_an_end_is_undone_only_until_the_next_session_starts(table):
    start = table.gm.does("session.start")
    table.gm.does("entry.undo", seq=table.gm.does("session.end").seq)
    assert spans(table) == [(start.seq, None)]
    end = table.gm.does("session.end")
    table.gm.does("session.start")

    assert "stands in the way" in table.gm.is_refused("entry.undo", seq=end.seq).message


def test_a_late_start_takes_in_the_play_since_and_ends_a_forgotten_session(table):
    start = table.gm.does("session.start")
    resumed = table.player.does("dice.roll", formula="d6")

    table.gm.does("session.start", since=resumed.seq)

    assert spans(table) == [(start.seq, resumed.seq - 1), (resumed.seq, None)]
    assert [recap_for(table.gm, number).rolls for number in (1, 2)] == [0, 1]


def test_starting_posts_each_games_routine_for_the_party_alone(table):
    phobia = {"name": "Phobia", "kind": "condition", "level": 2}
    table.character({"name": "Ash", "history_points": 6, "karma": 4, "abilities": [phobia]})
    table.character("Birch\nBow 3")
    table.npc({"name": "Spy", "history_points": 9, "abilities": [phobia]})

    posted = table.spectator.sees(table.gm.does("session.start").seq).notices

    assert posted[1:] == [
        "History Points to spend: Ash (6).",
        "Conditions to poll: Ash (Phobia 2).",
        "Karma to spend: Ash (4).",
    ]
    table.gm.does("table.change", name="Test", games=["in_media_res"])
    assert [step.title for step in table.gm.asks("session.routine").steps] == ["Karma to spend"]


def test_an_old_log_is_cut_at_its_long_gaps_leaving_out_preparation(table):
    def roll():
        return table.player.does("dice.roll", formula="d6").seq

    hours = {table.gm.does("npc.make", name="Raider", abilities="Axe 3").seq: 0}
    hours |= {(first := roll()): 24, (after_dinner := roll()): 27.5}
    hours |= {table.server.does("dice.renew").seq: 30}
    hours |= {(second := roll()): 32, (cut := roll()): 33}
    table.memory.table.write("sessions_kept", None)
    started = table.gm.does("session.start")
    hours |= {started.seq: 33, roll(): 33}
    zero = datetime(2026, 1, 1, tzinfo=UTC)
    log = [
        replace(entry, at=(zero + timedelta(hours=hours.get(entry.seq, 0))).isoformat())
        for entry in table.memory.entries
    ]

    for _ in range(2):
        table.server.does("session.found", sittings=plain(tuple(sittings_in(RULEBOOK, log))))

    assert spans(table) == [(first, after_dinner), (second, cut), (started.seq, None)]
    assert started.notices == ["The session begins."]


def test_a_star_and_its_note_reach_only_those_who_saw_the_entry(table):
    before = table.gm.does("message.send", text="Too early")
    table.gm.does("session.start")
    whisper = table.gm.does("message.send", text="Run.", to=table.player.id)
    table.gm.does("recap.star", seq=whisper.seq, note="It all began here.")

    assert lines_on("highlights", table.player) == [
        ("GM whispers to Player: Run.", "It all began here.")
    ]
    assert "began here" not in markdown_for(table.spectator) + str(table.spectator.history())
    assert "no session" in table.gm.is_refused("recap.star", seq=before.seq).message
    table.gm.does("recap.star", seq=whisper.seq, starred=False)
    assert lines_on("highlights", table.gm) == []


def test_the_recap_has_who_came_the_time_the_paragraph_and_only_what_was_said_aloud(table):
    table.character("Ash\nBow 3")
    table.character("Birch\nBow 3", owner=table.seat("Absent"))
    table.passes(999)
    table.gm.does("session.start")
    table.player.does("message.send", text="Pizza?")
    table.gm.does("message.send", text="Night falls.", aloud=True)
    table.passes(7206)
    table.gm.does("entry.undo", seq=table.passes(60).seq)
    table.gm.does("session.end")
    table.passes(999)
    table.gm.does("recap.write", session=1, title="The ford", paragraph="Wet.\nCold.")

    assert markdown_for(table.player) == (
        "# Session 1: The ford\n\nTest · 1970-01-01 · 2 hours of game time · 0 rolls\n\n"
        "**At the table:** GM and Player (Ash)\n\nWet.\n\nCold.\n\n## Said aloud\n- Night falls.\n"
    )


AWKWARD = st.lists(
    st.sampled_from(
        [*"\\*_~`|<>[]()#-+=.:&;!1a \n😀", "@everyone", "<@12>", "http://a.b", "&amp;"]
    ),
    min_size=1,
).map("".join)


def shown(markdown):
    """The text of Markdown that must be nothing but paragraphs of text."""
    tokens = MarkdownIt().enable("strikethrough").parse(markdown)
    assert {token.type for token in tokens} <= {"paragraph_open", "inline", "paragraph_close"}
    inner = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inner} <= {"text"}
    return "".join(child.content for child in inner).replace("\N{ZERO WIDTH SPACE}", "")


@given(AWKWARD)
def test_users_words_stay_words_and_mention_nobody(words):
    escaped = as_text(words)

    assert shown(escaped) == " ".join(words.split())
    assert not any(each in escaped for each in ("@everyone", "<@1", "p://"))


@pytest.mark.parametrize("words", ["*" * 2500, "a" + "*" * 2500, "😀" * 2500, "- 1. x " * 900])
def test_a_line_too_long_for_discord_is_cut_with_nothing_lost_or_unescaped(words):
    pieces = pieces_of(as_text(words) + "\n")

    assert max(len(piece.encode("utf-16-le")) // 2 for piece in pieces) <= 2000
    assert "".join(map(shown, pieces)).replace(" ", "") == words.replace(" ", "")


def test_pieces_break_between_lines_and_keep_a_heading_with_its_first():
    first, second = "a" * 1980, "## Loot\n- " + "b" * 30

    assert pieces_of(f"{first}\n\n{second}\n") == [first, second]
