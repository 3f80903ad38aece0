"""A busy table: three players and a GM on two devices each, and two spectators."""

import json
import threading
import time
from contextlib import suppress
from functools import partial

from faults.devices import NO_ANSWER, Device
from support.clients import wait_until

START = {"history_points": 40, "karma": 100}
# Of each kind there are enough that none reaches the highest level in a long run.
SKILLS = [f"Skill {number}" for number in range(10)]
GIFTS = [f"Gift {number}" for number in range(10)]
ABILITIES = [{"name": name, "kind": "skill", "basis": ["PF"], "level": 1} for name in SKILLS] + [
    {"name": name, "kind": "gift", "level": 1} for name in GIFTS
]


def players_command(character, chance, command_id):
    if chance.random() < 0.6:
        return {"type": "roll", "character": character, "primary": chance.choice(SKILLS)}
    ability = chance.choice(SKILLS + GIFTS)
    return {"type": "ability.raise", "character": character, "ability": ability}


def gms_command(characters, chance, command_id):
    to = {"characters": [chance.choice(characters)]}
    push = {"type": "modifier.push", "value": -1, "label": command_id, "lasts": "next_roll"}
    # Awards are scarce, so that two devices often race for the last points.
    hp, karma = {"type": "hp.award", "amount": 2}, {"type": "karma.award", "karma": 10}
    return to | chance.choice([push, push, hp, karma])


class Game:
    def __init__(self, workers, seed):
        self.workers = workers
        self.table = table = workers[0].table()
        self.characters = []
        roles = {"spectator": (table.spectator, None)}
        roles["gm"] = table.gm, partial(gms_command, self.characters)
        for name in ("Ash", "Birch", "Cedar"):
            seat = table.join(name)
            sheet = json.dumps({"name": name, "abilities": ABILITIES, **START})
            self.characters.append(table.character(sheet, owner=seat))
            roles[name] = seat, partial(players_command, self.characters[-1])
        self._roles = {
            Device(f"{name}-{number}", seat, workers, seed): next_command
            for name, (seat, next_command) in roles.items()
            for number in (1, 2)
        }
        self.devices = list(self._roles)
        # After each fault, how long it took for every device to have a new entry.
        self.recoveries = []
        self._stopping = threading.Event()

    def __enter__(self):
        for device in self.devices:
            device.connect()
        self._threads = [d.start(role, self._stopping) for d, role in self._roles.items()]
        return self

    def __exit__(self, *_):
        self._stop()
        for device in self.devices:
            device.close()

    def _stop(self):
        self._stopping.set()
        for thread in self._threads:
            thread.join()

    @property
    def commands_sent(self):
        return sum(len(device.sent) for device in self.devices)

    def goes_on(self, commands):
        enough = self.commands_sent + commands
        wait_until(lambda: self.commands_sent >= enough, 90)

    def recovers(self):
        """Waits for every device to hear of something newer than any has now."""
        started = time.monotonic()
        newest = max(device.client.after for device in self.devices)
        wait_until(lambda: all(device.client.after > newest for device in self.devices), 90)
        self.recoveries.append(time.monotonic() - started)

    def ends(self):
        """Lets each command be answered, and each device hear the last entry if it is going to."""
        self._stop()
        last = self.table.gm.does("dice.reveal").seq
        for device in self.devices:
            with suppress(*NO_ANSWER):
                device.connect().wait_for_seq(last)
