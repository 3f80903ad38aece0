import json
from contextlib import closing
from dataclasses import replace

import pytest

from rollwire.live.live_table import LiveTable
from rollwire.sessions.reading import StoredSession
from rollwire.stores import open_store
from rollwire.tables.creation import import_table
from rollwire_rules.engine.records import SPECTATOR
from rollwire_rules.table.sessions.recap import recap_of
from support.clients import View, wait_until
from support.old_data import fixture
from support.play import PlayTable
from support.servers import HOST_KEY, Table


def recap(seat, **params):
    return seat.server.request("GET", "/api/recap", seat.token, params=params)


def test_a_session_has_a_recap_and_statistics_and_ends_checked_and_backed_up(table):
    ann = table.join("Ann")
    roll = {"character": table.character("Ash\nBow 3", owner=ann), "primary": "Bow"}
    assert recap(ann).status_code == 404
    ann.does("roll", **roll)
    table.gm.does("session.start", title="@everyone **look**")
    ann.does("roll", attempt="In the open", **roll)
    ann.does("roll", attempt="On the sly", visibility="gm", **roll)

    ended = table.gm.does("session.end")

    assert table.gm.history()[-1].revealed.last_roll == 2
    backups = lambda: table.server.get("/api/backups", HOST_KEY).backups  # noqa: E731
    wait_until(lambda: any(b.table == table.id and b.get("seq", 0) > ended.seq for b in backups()))
    own = recap(ann, session=1)
    assert own.headers["Content-Type"] == "text/markdown; charset=utf-8"
    assert own.text.startswith("# Session 1: @\N{ZERO WIDTH SPACE}everyone \\*\\*look\\*\\*\n")
    assert "On the sly" in own.text
    for public in (recap(table.spectator, session=1), recap(table.gm, public="true")):
        assert ("In the open" in public.text, "On the sly" in public.text) == (True, False)
    assert ann.get("/api/recap", format="json").pieces == [own.text.strip()]
    counts = [s.get("/api/statistics", session=1).everyone.rolls for s in (ann, table.spectator)]
    assert counts == [2, 1]
    statuses = [recap(ann, session=each).status_code for each in (2, 0, "x")]
    assert statuses == [404, 400, 400]


def test_a_table_of_format_1_gets_its_sessions_from_its_gaps_once(plain_server):
    lines = [json.loads(line) for line in fixture("format-1").sqlite.export.split("\n") if line]
    entries = [line for line in lines if "facts" in line]
    half = len(entries) // 2
    for place, entry in enumerate(entries):
        entry["at"] = f"2026-03-{'01' if place < half else '08'}T20:00:00.000Z"
    body = "".join(json.dumps(line) + "\n" for line in lines)
    made = plain_server.request("POST", "/api/import", HOST_KEY, data=body.encode())
    table = Table(plain_server, made.json(object_hook=View))

    texts = [recap(table.spectator, session=number).text for number in (1, 2)]

    assert ("2026-03-01" in texts[0], "2026-03-08" in texts[1]) == (True, True)
    assert table.gm.does("session.start").notices[0] == "Session 3 begins."
    assert len(table.gm.get("/api/sessions").sessions) == 3
    assert [entry.type for entry in table.gm.history()].count("session.found") == 1


@pytest.fixture
def store(tmp_path):
    with closing(open_store(tmp_path, None)) as opened:
        yield opened


def entries_read_for_a_recap(store, monkeypatch, length):
    """Of a session of 40 rolls, in the middle of a log of about that length."""
    table = PlayTable()
    ash = table.character("Ash\nBow 3")

    def pad():
        said = table.memory.entry(table.gm.does("message.send", text="Hm").seq)
        for seq in range(said.seq + 1, said.seq + length // 2):
            table.memory.entries.append(replace(said, seq=seq, command_id=f"pad {seq}"))
        table.memory.table.newest = table.memory.entries[-1]

    pad()
    table.gm.does("session.start")
    rolls = [ash.does("roll", primary="Bow", faces=[5]) for _ in range(40)]
    table.gm.does("session.end")
    pad()
    table.gm.does("roll.amend", seq=rolls[0].seq, difficulty=4)
    made = import_table(store, f"of-{length}", table.memory.entries, replace=False)
    live = LiveTable(store, made.table, rate_limit=0, back_up=print)
    live.read(bool)
    read, page = [], store.page

    def counting(*args, **options):
        found = page(*args, **options)
        read.extend(found)
        return found

    with monkeypatch.context() as patch:
        patch.setattr(store, "page", counting)
        session = StoredSession(store, live, 1)
        assert recap_of(session.excerpt, SPECTATOR, session.entries(), session).rolls == 40
    return len(read)


def test_a_recap_reads_as_many_entries_in_a_long_log_as_in_a_short_one(store, monkeypatch):
    short, long = (entries_read_for_a_recap(store, monkeypatch, n) for n in (1000, 10_000))

    assert 42 <= short == long < 50
