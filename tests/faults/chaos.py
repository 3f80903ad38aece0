"""Plays a game on real servers while things go wrong. `make faults` is the long run."""

import argparse
import random
import resource
import sys
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from faults.checker import violations
from faults.game import Game
from support.clients import wait_until
from support.servers import STORES, Redis, Server


def kill_a_worker(game, chance):
    chance.choice(game.workers).restart()


def stop_a_worker(game, chance):
    worker = chance.choice(game.workers)
    assert worker.stop() == 0
    worker.start()


def kill_redis(game, chance):
    redis = game.workers[0].redis
    redis.kill()
    _wait_for_health(game, 503)
    redis.start()


def cut_redis_connections(game, chance):
    for kind in ("normal", "pubsub"):
        game.workers[0].redis.say(f"CLIENT KILL TYPE {kind}")


def freeze_redis(game, chance):
    """Until commands time out, so that their writes land after they were answered."""
    with game.workers[0].redis.frozen():
        _wait_for_a_refusal(game)


def fill_the_disk(game, chance):
    """With a file size limit of nothing, the system refuses every write to every file."""
    pid = game.workers[0].process.pid
    limits = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    _wait_for_a_refusal(game)
    _wait_for_health(game, 503)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, limits)


FAULTS = {
    "redis": (kill_a_worker, stop_a_worker, kill_redis, cut_redis_connections, freeze_redis),
    "sqlite": (kill_a_worker, stop_a_worker, fill_the_disk),
}


def _wait_for_a_refusal(game):
    def refusals():
        return sum(len(device.waits) for device in game.devices)

    before = refusals()
    wait_until(lambda: refusals() > before)


def _wait_for_health(game, status):
    wait_until(
        lambda: all(w.request("GET", "/healthz").status_code == status for w in game.workers)
    )


@contextmanager
def playing(folder, store, seed, **options):
    """On two workers with Redis, or on one with SQLite. `options` are those of a `Server`."""
    with ExitStack() as stack:
        redis = stack.enter_context(Redis(folder / "redis")) if store == "redis" else None
        workers = [
            stack.enter_context(Server(folder, redis=redis, **options))
            for _ in range(2 if redis else 1)
        ]
        yield stack.enter_context(Game(workers, seed))


def suffer(game, faults, chance):
    """Each fault once, in an order and at moments that the seed picks."""
    for fault in chance.sample(faults, len(faults)):
        game.goes_on(chance.randrange(20, 60))
        fault(game, chance)
        game.recovers()
    _wait_for_health(game, 200)


def long_run(store, seed, seconds):
    chance, rounds, deadline = random.Random(seed), 0, time.monotonic() + seconds
    with TemporaryDirectory() as folder, playing(Path(folder), store, seed, cold=True) as game:
        while time.monotonic() < deadline:
            suffer(game, FAULTS[store], chance)
            rounds += 1
        game.ends()
        found = violations(game)
    waits = [wait for device in game.devices for wait in device.waits]
    kinds = Counter(kind for kind, _ in found)
    figures = {
        "Faults": f"{rounds} each of {len(FAULTS[store])} kinds",
        "Commands": f"{game.commands_sent:,}",
        "Sent again": f"{sum(device.resent for device in game.devices):,}",
        "Connections": f"{sum(len(device.connections) for device in game.devices):,}",
        "Slowest `unavailable`": f"{max(waits):.1f} s",
        "Slowest recovery": f"{max(game.recoveries):.1f} s",
        "Violations": ", ".join(f"{count} {kind}" for kind, count in kinds.items()) or "0",
    }
    for kind, detail in found[:20]:
        print(f"{store}: {kind}: {detail}", file=sys.stderr)
    return figures, found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=int, default=180, help="for each store")
    chosen = parser.parse_args()
    (sqlite, redis), found = zip(
        *(long_run(store, chosen.seed, chosen.seconds) for store in STORES), strict=True
    )
    print(f"| Seed {chosen.seed}, {chosen.seconds} s each | Redis, two workers | SQLite |")
    print("| --- | --- | --- |")
    for name in redis:
        print(f"| {name} | {redis[name]} | {sqlite[name]} |")
    sys.exit(any(found))


if __name__ == "__main__":
    main()
