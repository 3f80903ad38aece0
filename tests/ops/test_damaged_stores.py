"""Damage is named, other tables go on, the damaged file is kept, and a backup brings it all back."""

import shutil
import sqlite3
from contextlib import ExitStack, closing, suppress

import pytest

from rollwire.stores import open_store
from rollwire.stores.format import DamagedData
from rollwire.stores.sqlite import FILE_NAME
from rollwire.tables.creation import import_table, open_table
from rollwire.tables.replica import TableReplica
from rollwire.transfer.backups import Backups
from rollwire.transfer.replay import ExportReplay
from rollwire.transfer.stored_log import StoredLog
from rollwire_rules.table.seats import OpenTable
from support.clients import wait_until
from support.command_line import rollwire
from support.exports import lines_of, opened, random_game
from support.old_data import fixture, server_holding
from support.servers import HOST_KEY, STORES, Table, running

PAGE = 4096


def zero_page(file, number):
    with file.open("r+b") as stored:
        stored.seek(number * PAGE)
        stored.write(bytes(PAGE))


def long_table(server, name):
    """Its early entries are too old to be read when it opens."""
    table = server.table(name)
    gm = table.gm.connect()
    roll = {"type": "dice.roll", "formula": "d6"}
    sent = [gm.start(roll | {"id": str(n), "label": f"{name} {n}."}) for n in range(120)]
    assert all(gm.answer(number).ok for number in sent)
    return table


def listed(server):
    return {each.table: each for each in server.get("/api/tables", HOST_KEY).tables}


def restore(server, table):
    (backup,) = [b for b in server.get("/api/backups", HOST_KEY).backups if b.table == table.id]
    return Table(server, server.post(f"/api/backups/{backup.id}/restore", HOST_KEY))


@pytest.mark.parametrize("store", STORES)
def test_damage_to_one_tables_old_log(tmp_path, store):
    with running(tmp_path, store) as server:
        hurt, sound = long_table(server, "Hurt"), long_table(server, "Sound")
        history = hurt.gm.history()
        server.stop()
        file = server.data / FILE_NAME
        if server.redis:
            server.redis.say(f"XDEL rollwire:{{{hurt.id}}}:log 30-0")
        else:
            zero_page(file, file.read_bytes().index(b"Hurt 30.") // PAGE)
        exported = rollwire("export", hurt.id, tmp_path / "file", *server.store_flags)
        assert (exported.code, "is damaged" in exported.err) == (1, True)
        server.start()

        wait_until(lambda: server.get("/healthz") == {"ok": False, "damaged": 1})
        tables = listed(server)
        assert ("is damaged" in tables[hurt.id].problem, "problem" in tables[sound.id]) == (
            True,
            False,
        )
        download = server.request("GET", "/api/export", hurt.gm.token)
        assert (download.status_code, "is damaged" in download.text) == (409, True)
        assert len(server.get("/api/backups", HOST_KEY).damaged_files) == (store == "sqlite")
        later = hurt.gm.does("dice.roll", formula="d6")
        newest = sound.gm.does("dice.roll", formula="d6")
        server.stop()
        server.start()

        restored = restore(server, hurt).gm.history()
        assert (restored[: len(history)], later in restored) == (history, True)
        assert restore(server, sound).gm.history()[-2] == newest
        assert server.get("/healthz") == {"ok": True}
        assert "Traceback" not in server.output


@pytest.mark.parametrize("loss", ["emptied", "cut in half", "flushed"])
def test_a_store_that_has_lost_its_tables_offers_their_backups(tmp_path, loss):
    with running(tmp_path, "redis" if loss == "flushed" else "sqlite") as server:
        table = long_table(server, "Lost")
        history = table.gm.history()
        server.stop()
        file = server.data / FILE_NAME
        if server.redis:
            server.redis.say("FLUSHDB")
        else:
            left = file.read_bytes()[: 0 if loss == "emptied" else file.stat().st_size // 2]
            file.write_bytes(left)
        server.start()

        backups = server.get("/api/backups", HOST_KEY)
        if loss == "cut in half":
            assert "is damaged" in listed(server)[table.id].problem
        else:
            assert backups.missing == [table.id]
            wait_until(lambda: f"Table {table.id} is missing" in server.output)
        if not server.redis:
            (kept,) = server.data.glob(f"damaged/*/{FILE_NAME}")
            assert (backups.damaged_files, kept.read_bytes()) == ([str(kept)], left)
        assert restore(server, table).gm.history()[:-1] == history
        assert "Traceback" not in server.output


def test_whichever_page_is_zeroed_a_table_is_whole_or_called_damaged_and_can_be_replaced(tmp_path):
    lines = lines_of(random_game(0, 60))

    def bring_in(store):
        import_table(store, "sample", ExportReplay(opened(lines)), replace=True)

    def contents(store):
        replica = TableReplica.load(store, "sample")
        links = store.values("sample", "credentials")
        return replica and (replica.table.records, list(StoredLog(store, "sample")), links)

    with closing(open_store(tmp_path / "sound", None)) as store:
        bring_in(store)
        whole = contents(store)
    for page in range((tmp_path / "sound" / FILE_NAME).stat().st_size // PAGE):
        folder = shutil.copytree(tmp_path / "sound", tmp_path / str(page))
        zero_page(folder / FILE_NAME, page)

        with closing(open_store(folder, None)) as store:
            # Half of the time it is a write that meets the damage first.
            with suppress(DamagedData):
                assert page % 2 or contents(store) in (whole, None), page
            bring_in(store)
            assert contents(store)[1][:-1] == whole[1][:-1]
            store.delete(open_table(store, OpenTable(name="Other")).table)


def test_a_damaged_table_does_not_stop_the_others_from_being_upgraded(tmp_path):
    stored = fixture("format-1-scenes")["sqlite"]
    with ExitStack() as stack:
        server = server_holding(stack, tmp_path, "sqlite", stored.data)
        with closing(sqlite3.connect(server.data / FILE_NAME)) as db, db:
            db.execute("UPDATE entries SET body = zeroblob(9) WHERE rowid = 2")

        tables = listed(stack.enter_context(server)).values()

        assert (len(tables), sum("problem" in each for each in tables)) == (len(stored.links), 1)


@pytest.mark.parametrize("is_replaced", [False, True])
def test_damage_found_in_a_log_that_was_replaced_meanwhile_is_not_the_new_ones(
    tmp_path, is_replaced
):
    backups = Backups(None, tmp_path)

    with pytest.raises(DamagedData), backups.noting_damage("table"):
        if is_replaced:
            backups.note_replacement("table")
        raise DamagedData("the log")

    assert ("table" in backups.damage) is not is_replaced
