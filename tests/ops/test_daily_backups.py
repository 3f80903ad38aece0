from contextlib import closing
from datetime import date, timedelta

import pytest

from rollwire.stores import open_store
from rollwire.tables.creation import open_table
from rollwire.transfer.backups import back_up
from rollwire_rules.table.seats import OpenTable
from support.clients import wait_until
from support.command_line import rollwire
from support.servers import HOST_KEY, Seat, Server

MONDAY = date(2030, 1, 7)


@pytest.fixture
def store(tmp_path):
    with closing(open_store(tmp_path / "data", None)) as opened:
        yield opened


def days_in(folder):
    return sorted(day.name for day in folder.iterdir())


def test_a_deleted_table_comes_back_from_the_backup_that_the_server_made(tmp_path):
    with Server(tmp_path) as server:
        table = server.table()
        roll = table.gm.does("dice.roll", formula="3d6")
        server.restart()
        (backup,) = wait_until(lambda: list(server.data.glob(f"backups/*/{table.id}.*")))
        assert server.request("DELETE", f"/api/tables/{table.id}", HOST_KEY).ok
        refused = rollwire("import", backup, *server.store_flags)
        assert (refused.code, "Another Rollwire is using" in refused.err) == (1, True)

        links = server.request("POST", "/api/import", HOST_KEY, data=backup.read_bytes()).json()

        assert roll in Seat(server, table.gm.id, links["gm_token"]).history()


def test_seven_days_are_kept_and_nothing_else_in_the_folder_is_touched(store, tmp_path):
    open_table(store, OpenTable(name="Kept"))
    folder = tmp_path / "backups"
    (folder / "mine").mkdir(parents=True)

    for day in range(9):
        back_up(store, folder, MONDAY + timedelta(days=day))

    assert days_in(folder) == [*(f"2030-01-{day:02}" for day in range(9, 16)), "mine"]


def test_a_days_backup_is_written_once_and_a_new_table_joins_it(store, tmp_path):
    first = open_table(store, OpenTable(name="First")).table
    back_up(store, tmp_path, MONDAY)
    (tmp_path / "2030-01-07" / f"{first}.rollwire.jsonl").write_text("this morning")
    open_table(store, OpenTable(name="Second"))

    back_up(store, tmp_path, MONDAY)

    kept = sorted(each.read_text() for each in (tmp_path / "2030-01-07").iterdir())
    assert (kept[0], "Second is open" in kept[1]) == ("this morning", True)


def test_a_failing_backup_is_logged_and_costs_no_older_one(store, tmp_path, caplog):
    open_table(store, OpenTable(name="Kept"))
    folder = tmp_path / "backups"
    for day in range(7):
        back_up(store, folder, MONDAY + timedelta(days=day))
    (folder / "2030-01-14").write_text("in the way")

    back_up(store, folder, date(2030, 1, 14))

    assert "backup failed" in caplog.text
    assert days_in(folder)[0] == "2030-01-07"
