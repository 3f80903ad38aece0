from contextlib import closing
from datetime import date, timedelta

import gevent
import pytest

from rollwire.fairness.accounts import Account
from rollwire.fairness.pacing import ClientWork, pacer
from rollwire.stores import open_store
from rollwire.tables.creation import open_table
from rollwire.tables.replica import TableReplica
from rollwire.transfer import backups as backups_module
from rollwire.transfer.backups import Backups
from rollwire.transfer.file import export_lines
from rollwire.transfer.stored_log import StoredLog
from rollwire_rules.engine.records import SERVER
from rollwire_rules.table.seats import AddSeat, OpenTable
from support.command_line import rollwire
from support.servers import HOST_KEY, STORES, Table, running

MONDAY = date(2030, 1, 7)


@pytest.fixture
def store(tmp_path):
    with closing(open_store(tmp_path, None)) as opened:
        yield opened


@pytest.fixture
def backups(store, tmp_path):
    return Backups(store, tmp_path)


def new_table(store):
    return open_table(store, OpenTable(name="Kept")).table


def play(store, table):
    replica = TableReplica.load(store, table)
    replica.do(AddSeat(name="Ada"))
    replica.store_pending()


def later(days):
    return MONDAY + timedelta(days=days)


def kept(backups, table):
    """The day of the month and the newest entry of each backup, oldest first."""
    return sorted((int(file.day[-2:]), file.label().seq) for file in backups.folder.files(table))


def restore(server, backup):
    return Table(server, server.post(f"/api/backups/{backup.id}/restore", HOST_KEY))


@pytest.mark.parametrize("kind", STORES)
def test_a_first_evening_is_backed_up_on_stopping_and_comes_back_with_its_dice(tmp_path, kind):
    with running(tmp_path, kind) as server:
        table = server.table("First night")
        roll = table.gm.does("dice.roll", formula="3d6")
        assert server.stop() == 0
        (file,) = server.data.glob("backups/*/*.jsonl")
        assert "No seed has been revealed for 3 dice" in rollwire("verify", file).out
        server.start()
        assert server.request("DELETE", f"/api/tables/{table.id}", HOST_KEY).ok
        listing = server.get("/api/backups", HOST_KEY)
        (backup,) = listing.backups
        assert (backup.name, backup.seq, backup.at, listing.missing) == (
            "First night",
            2,
            roll.at,
            [],
        )
        path = f"/api/backups/{backup.id}/restore"
        assert server.request("POST", path, server.table().gm.token).status_code == 401
        assert server.request("POST", "/api/backups/none/restore", HOST_KEY).status_code == 404

        restored = restore(server, backup)

        assert roll in restored.gm.history()
        findings = restored.gm.get("/api/verify")
        assert (findings.checked, findings.unrevealed, findings.problems) == (3, 0, [])


@pytest.mark.parametrize("kind", STORES)
def test_a_restore_keeps_what_it_replaces_so_that_it_can_be_taken_back(tmp_path, kind):
    with running(tmp_path, kind) as server:
        table = server.table()
        server.stop()
        server.start()
        (early,) = server.get("/api/backups", HOST_KEY).backups
        roll = table.gm.does("dice.roll", formula="3d6")

        assert roll not in restore(server, early).gm.history()
        server.stop()
        server.start()

        (late,) = [b for b in server.get("/api/backups", HOST_KEY).backups if b.at == roll.at]
        assert restore(server, late).gm.history()[-2] == roll


def test_what_changes_is_backed_up_again_while_the_server_runs(store, backups, monkeypatch):
    monkeypatch.setattr(backups_module, "SECONDS_BETWEEN_BACKUPS", 0.01)
    table, keeping = new_table(store), gevent.spawn(backups.keep)

    with gevent.Timeout(20):
        for seq in (2, 3):
            play(store, table)
            while [label.seq for f in backups.folder.files() if (label := f.label())] != [seq]:
                gevent.sleep(0.01)
    keeping.kill()


def test_each_table_keeps_its_last_seven_days_of_play(store, backups):
    busy, idle = new_table(store), new_table(store)
    mine = backups.folder.path / "mine"
    mine.mkdir(parents=True)

    for day in range(9):
        play(store, busy)
        backups.back_up_all(later(day))

    assert kept(backups, busy) == [(day, day - 5) for day in range(9, 16)]
    assert kept(backups, idle) == [(7, 1)]
    assert (mine.exists(), (backups.folder.path / "2030-01-08").exists()) == (True, False)


def test_a_deleted_tables_backups_go_after_a_week_and_a_lost_ones_stay(store, backups):
    deleted, lost = new_table(store), new_table(store)
    backups.back_up_all(MONDAY)
    for table in (deleted, lost):
        store.delete(table)
    backups.folder.note_deletion(deleted, MONDAY)

    backups.back_up_all(later(6))
    assert (kept(backups, deleted), backups.missing_tables()) == ([(7, 1)], {lost})
    backups.back_up_all(later(7))
    assert [file.table for file in backups.folder.files()] == [lost]


def test_a_table_deleted_during_a_round_of_backups_is_not_called_lost(store, backups, monkeypatch):
    table = new_table(store)
    back_up = backups.back_up

    def back_up_and_delete(table, today):
        back_up(table, today)
        store.delete(table)
        backups.folder.note_deletion(table, today)

    monkeypatch.setattr(backups, "back_up", back_up_and_delete)
    backups.back_up_all(MONDAY)

    assert (kept(backups, table), backups.missing_tables()) == ([(7, 1)], set())


def test_a_half_written_file_is_cleared_away(store, backups):
    new_table(store)
    backups.back_up_all(MONDAY)
    stray = backups.folder.path / "2030-01-07" / ".left-by-a-crash.part"
    stray.write_text("{")

    backups.back_up_all(MONDAY)

    assert not stray.exists()


def test_a_failing_backup_is_reported_and_costs_no_older_one(store, backups, caplog):
    table = new_table(store)
    for day in range(7):
        backups.back_up(table, later(day))
        play(store, table)
    (backups.folder.path / "2030-01-14").write_text("in the way")

    backups.back_up_all(later(7))

    assert ("backup failed" in caplog.text, "2030-01-14" in backups.problem) == (True, True)
    assert len(kept(backups, table)) == 7
    backups.back_up_all(later(8))
    assert backups.problem is None


@pytest.mark.parametrize("is_spoilt", [False, True])
def test_a_days_later_backup_reads_only_what_is_new_unless_the_file_is_spoilt(
    store, backups, monkeypatch, is_spoilt
):
    table, read, page = new_table(store), [], store.page
    for _ in range(3):
        play(store, table)
    backups.back_up(table, MONDAY)
    path = backups.folder.file_for(table, MONDAY).path
    if is_spoilt:
        path.write_bytes(path.read_bytes().replace(b"Ada", b"Eve", 1))
    play(store, table)

    def noting(table, first, last, **direction):
        read.append(first)
        return page(table, first, last, **direction)

    monkeypatch.setattr(store, "page", noting)
    backups.back_up(table, MONDAY)

    assert min(read) == (1 if is_spoilt else 4)
    stored = StoredLog(store, table)
    whole = export_lines(table, stored.newest, stored, stored.entry, SERVER)
    assert path.read_bytes() == b"".join(whole)


def test_a_table_is_backed_up_before_it_is_lost_whatever_became_of_the_caller(store, backups):
    table = new_table(store)

    with pacer.working_for(ClientWork(Account(limited=True), has_hung_up=lambda: True)):
        backups.back_up_if_possible(table)

    assert len(backups.folder.files(table)) == 1
