"""A store that goes away or goes back in time, and a server that is told to stop."""

import shutil
from contextlib import suppress

import pytest

from support.clients import Closed, wait_until
from support.party import Party, seqs
from support.servers import STORES, running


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
        assert player.call(party.roll("first")).entry.seq == 4

        with server.redis.frozen():
            numbers = [player.start(party.roll(name)) for name in ("second", "third")]
            assert [player.answer(number).error.code for number in numbers] == ["unavailable"] * 2
        wait_until(lambda: health(server) == 200)
        assert all(player.call(party.roll(name)).ok for name in ("second", "third"))

        spectator.wait_for_seq(6)
        assert seqs(spectator.entries) == seqs(party.gm.history()[3:]) == [4, 5, 6]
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
        assert [entry.type for entry in party.gm.history()[3:]] == ["dice.restart"]


def test_a_client_proves_that_the_store_was_restored_and_can_do_so_only_once(tmp_path):
    with running(tmp_path) as server:
        party = Party(server)
        shutil.copytree(server.data, tmp_path / "backup")
        lost = party.player.does("roll", **party.roll())
        server.kill()
        shutil.rmtree(server.data)
        shutil.copytree(tmp_path / "backup", server.data)
        server.start()
        party.gm.does("clock.advance", seconds=1)

        for _ in range(2):
            back = party.player.connect(after=lost.seq, mark=lost.mark)
            back.wait(lambda back=back: back.snapshots)
            back.wait_for_seq(5)

        assert [entry.type for entry in party.gm.history()[3:]] == ["clock.advance", "dice.restart"]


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
