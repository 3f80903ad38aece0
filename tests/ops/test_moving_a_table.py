import json
import os
import pty
import re
import socket
import subprocess
import sys

import pytest

from rollwire.transfer.dice_check import check_export
from support.clients import View, wait_until
from support.command_line import rollwire
from support.exports import ARCHER, opened
from support.servers import HOST_KEY, STORES, Seat, Server, Table

SECRET = "The duke is the wolf"


def played(server):
    table = server.table("Ærø")
    table.player = table.join("Ada")
    table.archer = table.character(ARCHER, owner=table.player)
    table.character(f"Wolf\nBite 3: {SECRET}")
    table.player.does("roll", character=table.archer, primary="Bow")
    table.gm.does("dice.reveal")
    table.player.does("roll", character=table.archer, primary="Bow", visibility="blind")
    table.gm.does(
        "modifier.push",
        characters=[table.archer],
        value=-2,
        label=SECRET,
        lasts="until_removed",
        hidden=True,
    )
    table.player.does("dice.roll", formula="20d100")
    table.raised = table.player.does("ability.raise", character=table.archer, ability="Bow")
    return table


def export_of(seat):
    response = seat.server.request("GET", "/api/export", seat.token)
    assert response.status_code == 200
    return response.content


def upload(server, body, token=HOST_KEY, **params):
    response = server.request("POST", "/api/import", token, data=body, params=params)
    return response.status_code, response.json(object_hook=View)


@pytest.mark.parametrize(("source", "target"), [STORES, STORES[::-1]])
def test_a_table_moves_between_stores_with_its_history_and_plays_on(servers, source, target):
    old = played(servers[source])

    status, links = upload(servers[target], export_of(old.gm))

    assert (status, links.table) == (200, old.id)
    new = Table(servers[target], links)
    *history, restart = new.gm.history()
    assert (history, restart.type) == (old.gm.history(), "dice.restart")
    assert new.spectator.history()[:-1] == old.spectator.history()
    assert new.gm.asks("statistics") == old.gm.asks("statistics")
    sheet = f"/api/characters/{old.archer}"
    assert new.gm.get(sheet) == old.gm.get(sheet)
    new.gm.does("entry.undo", seq=old.raised.seq)
    assert new.gm.get(sheet).history_points == 30
    coming = [table.gm.does("dice.roll", formula="20d100").draws for table in (old, new)]
    assert coming[0].roll == coming[1].roll
    assert coming[0].faces != coming[1].faces
    assert servers[target].request("GET", "/api/me", old.gm.token).status_code == 401


def test_a_gms_download_ends_a_used_seed_so_that_every_die_can_be_checked_after_a_move(servers):
    old = played(servers["sqlite"])

    file = export_of(old.gm)

    assert export_of(old.gm) == file
    findings = Table(servers["redis"], upload(servers["redis"], file)[1]).gm.get("/api/verify")
    assert (findings.checked > 20, findings.unrevealed, findings.problems) == (True, 0, [])


def test_an_export_holds_no_token_and_no_unrevealed_seed(servers):
    table = played(servers["sqlite"])
    text = export_of(table.gm).decode()

    seed = table.gm.does("dice.reveal").revealed.seed

    tokens = (table.gm.token, table.player.token, table.invite, table.spectator.token, HOST_KEY)
    assert not [secret for secret in (*tokens, seed) if secret in text]


def test_a_players_export_is_their_view_which_verifies_but_does_not_import(servers):
    table = played(servers["sqlite"])

    for seat in (table.player, table.spectator):
        body = export_of(seat)
        assert [json.loads(line) for line in body.splitlines()[1:-1]] == seat.history()
        assert SECRET.encode() not in body
        findings = check_export(opened(body))
        assert findings.checked in (1, 2)
        assert seat.get("/api/verify") == {
            "checked": findings.checked,
            "unrevealed": 20,
            "problems": [],
            "hashes": [seat.history()[0].promised.hash],
        }
        status, answer = upload(servers["redis"], body)
        assert (status, "GM's export" in answer.error.message) == (400, True)
    assert SECRET.encode() in export_of(table.gm)


def test_each_route_needs_its_own_kind_of_token(servers):
    server = servers["sqlite"]
    table = played(server)

    assert upload(server, export_of(table.gm), table.gm.token, replace="true")[0] == 401
    for path in ("/api/export", "/api/verify"):
        for token in (None, table.invite, HOST_KEY):
            assert server.request("GET", path, token).status_code == 401


@pytest.mark.parametrize("store", STORES)
def test_a_table_is_overwritten_only_when_asked_and_only_by_a_whole_file(servers, store):
    server = servers[store]
    table = played(server)
    watcher = table.spectator.connect()
    gm = table.gm.connect()
    # More than an import stores at once, so that the failure comes after part has been written.
    sent = [gm.start({"id": str(n), "type": "clock.advance", "seconds": 1}) for n in range(300)]
    assert all(gm.answer(number).ok for number in sent)
    backup = export_of(table.gm)
    newest = table.gm.does("dice.roll", formula="d6")
    tables = server.get("/api/tables", HOST_KEY)

    status, answer = upload(server, backup)
    assert (status, answer.error.code) == (409, "conflict")
    status, answer = upload(server, b"".join(backup.splitlines(True)[:-2]), replace="true")
    assert status == 400
    assert answer.error.message.startswith(f"Line {newest.seq - 1}: The file is cut short")
    assert upload(server, backup, replace="yes")[0] == 400
    assert server.get("/api/tables", HOST_KEY) == tables
    assert table.gm.history()[-1] == newest

    status, links = upload(server, backup, replace="true")
    assert status == 200
    assert Table(server, links).gm.history()[-1].type == "dice.restart"
    assert server.request("GET", "/api/me", table.player.token).status_code == 401
    wait_until(lambda: watcher.dismissed)


def test_an_import_that_says_it_is_too_large_is_refused(servers):
    server = servers["sqlite"]
    head = f"POST /api/import HTTP/1.1\r\nAuthorization: Bearer {HOST_KEY}\r\nHost: table\r\n"

    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall(f"{head}Content-Length: {5 * 1024**3}\r\n\r\n".encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_the_command_line_moves_a_table_from_a_running_server_and_back(servers, tmp_path):
    source, target = servers["sqlite"], servers["redis"]
    old, file = played(source), tmp_path / "table.rollwire.jsonl"
    downloaded = export_of(old.gm)

    assert rollwire("export", old.id, file, *source.store_flags).code == 0
    assert file.read_bytes() == downloaded
    assert rollwire("verify", file).code == 0
    imported = rollwire("import", file, *target.store_flags, "--public-url", target.url)
    token = re.search(rf"{target.url}/#gm=(\S+)", imported.out)[1]
    assert Seat(target, old.gm.id, token).history()[:-1] == old.gm.history()

    again = rollwire("import", file, env={"ROLLWIRE_REDIS": target.redis.url})
    assert (again.code, "--replace" in again.err) == (1, True)

    piped = rollwire("export", old.id, "-", *target.store_flags).out
    home = Server(tmp_path)
    token = rollwire("import", "-", *home.store_flags, stdin=piped).out.split("#gm=")[1].split()[0]
    with home:
        assert Seat(home, old.gm.id, token).history()[:-2] == old.gm.history()


def test_a_failed_export_names_the_tables_and_leaves_the_old_file(servers, tmp_path):
    server, file = servers["sqlite"], tmp_path / "backup"
    table = server.table("Ærø")
    file.write_text("yesterday")

    unknown = rollwire("export", "Ærø", file, *server.store_flags)
    nowhere = rollwire("export", table.id, tmp_path / "no" / "file", *server.store_flags)

    assert (unknown.code, f"{table.id}  Ærø" in unknown.err) == (1, True)
    assert (nowhere.code, "no/file was not written" in nowhere.err) == (1, True)
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(file, "yesterday")]


def test_a_terminal_is_shown_a_progress_bar(servers, tmp_path):
    file = tmp_path / "table"
    file.write_bytes(export_of(played(servers["sqlite"]).gm))
    screen, terminal = pty.openpty()

    command = [sys.executable, "-m", "rollwire.cli", "import", file, "--data", tmp_path / "data"]
    subprocess.run(command, stderr=terminal, stdout=subprocess.DEVNULL, check=True)

    shown = os.read(screen, 65536)
    os.close(screen)
    os.close(terminal)
    assert b"100%" in shown


def exported_by_command(server, table):
    ran = rollwire("export", table.id, "-", *server.store_flags)
    return check_export(opened(ran.out.encode())).unrevealed, "cannot be checked" in ran.err


def test_the_command_line_ends_the_seed_beside_workers_on_redis(servers):
    table = played(servers["redis"])
    client = table.player.connect()

    assert exported_by_command(servers["redis"], table) == (0, False)

    client.wait(lambda: any(each.type == "dice.renew" for each in client.entries))
    table.player.does("dice.roll", formula="1d6")
    findings = check_export(opened(export_of(table.gm)))
    assert (findings.unrevealed, findings.problems) == (0, ())


def test_the_command_line_ends_the_seed_of_a_stopped_server_and_else_says_so(tmp_path):
    with Server(tmp_path) as server:
        table = played(server)
        assert exported_by_command(server, table) == (20, True)

    assert exported_by_command(server, table) == (0, False)
