"""A store that goes away or goes back in time, and a server that is told to stop."""

import shutil
import sqlite3
from contextlib import closing, suppress

import pytest

from support.clients import Closed, wait_until
from support.party import Party, seqs
from support.servers import STORES, Server, running


def health(server):
    return server.request("GET", "/healthz").status_code


def seed_of(client):
    return client.records["seed"].hash


def test_commands_fail_visibly_while_redis_is_away_and_all_carries_on_after(tmp_path):
    with running(tmp_path, "redis") as server:
        party = Party(server)
        player, spectator = party.player.connect(), party.spectator.connect()

        server.redis.kill()
        assert player.call(party.roll("first")).error.code == "unavailable"
        assert party.gm.sends("roll", **party.roll()).error.code == "unavailable"
        assert health(server) == 503
        server.redis.start()
        assert player.call(party.roll("first")).entry.seq == 5  # after a new seed

        with server.redis.frozen():
            numbers = [player.start(party.roll(name)) for name in ("second", "third")]
            assert [player.answer(number).error.code for number in numbers] == ["unavailable"] * 2
        wait_until(lambda: health(server) == 200)
        assert all(player.call(party.roll(name)).ok for name in ("second", "third"))

        spectator.wait_for_seq(7)
        assert seqs(spectator.entries) == seqs(party.gm.history()[3:]) == [4, 5, 6, 7]
        assert "The store is away" in server.output
        assert "The store is back" in server.output
        assert "Traceback" not in server.output


def test_a_worker_notices_a_restored_redis_and_starts_a_new_seed(tmp_path):
    with running(tmp_path, "redis") as server:
        party, redis = Party(server), server.redis
        shutil.copytree(redis.folder, tmp_path / "backup")
        player, newcomer = party.player.connect(), party.table.join("Too new").connect()
        seed = seed_of(player)
        player.does("roll", **party.roll())

        redis.kill()
        shutil.rmtree(redis.folder)
        shutil.copytree(tmp_path / "backup", redis.folder)
        redis.start()

        player.wait(lambda: seed_of(player) != seed)
        newcomer.wait(lambda: newcomer.dismissed)
        assert player.snapshot.seq == 3
        assert {entry.type for entry in party.gm.history()[3:]} == {"dice.renew"}


@pytest.mark.parametrize("store", STORES)
def test_a_restored_copy_of_the_store_rolls_other_dice_with_nobody_left_to_notice(tmp_path, store):
    with running(tmp_path, store) as server:
        table = server.table()
        table.gm.does("dice.roll", formula="3d6")
        folder = server.redis.folder if server.redis else server.data
        shutil.copytree(folder, tmp_path / "copy")
        seen = table.gm.does("dice.roll", formula="20d100").draws
        processes = list(filter(None, [server.redis, server]))
        for process in processes:
            process.kill()
        shutil.rmtree(folder)
        shutil.copytree(tmp_path / "copy", folder)
        for process in processes:
            process.start()

        again = table.gm.does("dice.roll", formula="20d100").draws

        assert (again.roll, again.faces == seen.faces) == (seen.roll, False)
        renewal = table.spectator.history()[-2]
        assert (renewal.type, "notices" in renewal) == ("dice.renew", False)
        findings = table.gm.get("/api/verify")
        assert (findings.checked, findings.unrevealed, findings.problems) == (3, 20, [])


def test_a_restart_of_redis_gets_one_new_seed_and_a_restart_of_a_worker_none(tmp_path):
    with running(tmp_path, "redis") as one, Server(tmp_path, redis=one.redis) as two:
        table = one.table()
        first = seed_of(table.gm.at(two).connect())

        one.redis.restart()
        seeds = {seed_of(table.gm.at(worker).connect()) for worker in (one, two)}
        seeds.add(seed_of(table.gm.at(two.restart()).connect()))

        assert (len(seeds), first in seeds) == (1, False)
        assert [entry.type for entry in table.gm.history()] == ["table.open", "dice.renew"]


def test_a_client_proves_that_the_store_went_back_and_can_do_so_only_once(tmp_path):
    with running(tmp_path) as server, closing(sqlite3.connect(":memory:")) as copy:
        party = Party(server)
        with closing(sqlite3.connect(server.data / "rollwire.sqlite3")) as live:
            live.backup(copy)
            lost = party.player.does("roll", **party.roll())
            copy.backup(live)

        for _ in range(2):
            back = party.player.connect(after=lost.seq, mark=lost.mark)
            back.wait(lambda back=back: back.snapshots)
            back.wait_for_seq(4)

        assert [entry.type for entry in party.gm.history()[3:]] == ["dice.renew"]


@pytest.mark.parametrize("store", STORES)
def test_sigterm_answers_what_it_stored_and_closes_the_transport(tmp_path, store):
    with running(tmp_path, store) as server:
        party = Party(server)
        player = party.player.connect()
        numbers = [player.start(party.roll(str(n))) for n in range(300)]
        player.wait(lambda: player.entries)

        assert server.stop() == 0

        player.wait(lambda: player.closed)
        answers = []
        with suppress(Closed):
            answers.extend(player.answer(number) for number in numbers)
        assert not player.dismissed
        assert "Traceback" not in server.output
        server.start()
        assert party.player.history()[3:] == [each.entry for each in answers if each.ok]
