import random
import shutil
from pathlib import Path

import pytest

import rollwire
from faults.chaos import FAULTS, playing, suffer
from faults.checker import violations
from support.clients import wait_until
from support.servers import STORES

SEED = 7


@pytest.mark.parametrize("store", STORES)
def test_through_every_fault_nothing_is_lost_doubled_or_reordered(tmp_path, store):
    with playing(tmp_path, store, SEED) as game:
        suffer(game, FAULTS[store], random.Random(SEED))
        game.ends()

        assert violations(game) == []
    assert sum(device.resent for device in game.devices) > 0
    assert not [worker.output for worker in game.workers if "Traceback" in worker.output]


def with_a_broken_append(folder, edits):
    """A game on a copy of the server, with these edits to its Redis script."""
    copy = folder / "broken" / "rollwire"
    shutil.copytree(Path(rollwire.__file__).parent, copy, ignore=shutil.ignore_patterns("static"))
    script = copy / "stores" / "redis.lua"
    for sound, broken in edits.items():
        assert script.read_text().count(sound) == 1
        script.write_text(script.read_text().replace(sound, broken))
    return playing(folder, "redis", SEED, env={"PYTHONPATH": str(copy.parent)}, cold=True)


def kinds_found(game):
    return {kind for kind, _ in violations(game)}


def test_the_checker_catches_an_append_that_ignores_command_ids(tmp_path):
    with with_a_broken_append(tmp_path, {"if #known > 0 then": "if false then"}) as game:
        game.goes_on(150)
        game.ends()
        for device in game.devices:
            if device.seat is game.table.gm:
                for command in device.sent.values():
                    device.connect().call(command)

        assert kinds_found(game) >= {"applied twice", "not conserved", "modifier"}


def test_the_checker_catches_an_append_that_tells_the_loser_of_a_race_it_won(tmp_path):
    race_lost = "return { 'behind',"
    # The sixth argument counts the commands in hand. With none, a worker is only catching up.
    edits = {race_lost: f"if ARGV[6] ~= '0' then return nil end {race_lost}"}

    with with_a_broken_append(tmp_path, edits) as game:
        wait_until(lambda: any("has changed under" in each.output for each in game.workers), 90)
        game.ends()

        assert "lost" in kinds_found(game)
