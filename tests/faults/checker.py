"""Holds what each device sent, was answered and heard against the stored log."""

import json
from collections import Counter
from math import ceil

from faults.game import GIFTS, START

KARMA_A_LEVEL = 10


def violations(game):
    """Each broken promise, as its kind and the detail."""
    gm = game.table.gm
    export = gm.server.request("GET", "/api/export", gm.token).content
    log = [json.loads(line) for line in export.splitlines()[1:-1]]
    views = {seat: seat.history() for seat in {device.seat for device in game.devices}}
    done = list(_acknowledged(game))
    return [
        *_commands(game, log),
        *(found for device in game.devices for found in _hearing(device, views[device.seat])),
        *(found for character in game.characters for found in _balances(gm, character, done)),
        *_modifiers(game, views[gm], done),
        *(("dice", problem) for problem in gm.get("/api/verify").problems),
    ]


def _acknowledged(game):
    for device in game.devices:
        for command_id, answers in device.answers.items():
            if any(answer.ok for answer in answers):
                yield device.sent[command_id]


def _commands(game, log):
    if [entry["seq"] for entry in log] != list(range(1, len(log) + 1)):
        yield "order", "the log's numbers have a gap"
    stored = {}
    for entry in log:
        stored.setdefault(entry["command_id"], []).append((entry["seq"], entry["mark"]))
    for device in game.devices:
        yield from (("unanswered", command_id) for command_id in device.unanswered)
        for command_id, answers in device.answers.items():
            entries = stored.get(command_id, [])
            accepted = [answer.entry for answer in answers if answer.ok]
            if len(entries) > 1:
                yield "applied twice", f"{command_id} is entries {entries}"
            if any((entry.seq, entry.mark) not in entries for entry in accepted):
                yield "lost", f"{command_id} was acknowledged as {accepted[0].seq}"
            if any(entry != accepted[0] for entry in accepted):
                yield "answered differently", command_id
            if entries and answers and not answers[-1].ok:
                yield "refused but applied", command_id
            for answer in answers:
                if not answer.ok and answer.error.code != "refused":
                    yield "error", f"{command_id}: {answer.error}"


def _hearing(device, view):
    """Between snapshots, a device must hear its seat's view of the log: all of it, once, in order."""
    due, records = [], {}
    for event, payload in device.events():
        if event == "snapshot":
            due = [entry for entry in reversed(view) if entry.seq > payload.seq]
            records = dict(payload.records)
        elif event == "entries":
            for entry in payload:
                if not due or entry != due.pop():
                    yield "order", f"{device.name} heard entry {entry.seq} out of place"
                    return
                records |= entry.get("changes", {})
    if due:
        yield "lost", f"{device.name} never heard entry {due[-1].seq}"
    elif {key: record for key, record in records.items() if record} != _fresh_records(device.seat):
        yield "records", f"{device.name} has other records than a new connection gets"


def _fresh_records(seat):
    client = seat.connect()
    client.close()
    return client.records


def _balances(gm, character, done):
    """By the books: a basic skill's level n costs ceil(n / 5) HP, and a gift's 10 karma."""
    own = [c for c in done if character in c.get("characters", [c.get("character")])]
    raises = Counter(command["ability"] for command in own if command["type"] == "ability.raise")
    hp = START["history_points"] + sum(c["amount"] for c in own if c["type"] == "hp.award")
    karma = START["karma"] + sum(c["karma"] for c in own if c["type"] == "karma.award")
    for name, count in raises.items():
        if name in GIFTS:
            karma -= count * KARMA_A_LEVEL
        else:
            hp -= sum(ceil(level / 5) for level in range(2, count + 2))
    sheet = gm.get(f"/api/characters/{character}")
    if (sheet.history_points, sheet.karma) != (hp, karma) or min(hp, karma) < 0:
        has = f"{sheet.history_points} HP and {sheet.karma} karma"
        yield "not conserved", f"{sheet.name} has {has}, and should have {hp} and {karma}"
    for ability in sheet.abilities:
        if ability.level != 1 + raises[ability.name]:
            yield "not conserved", f"{sheet.name}'s {ability.name} is at level {ability.level}"


def _modifiers(game, history, done):
    uses = Counter(line.label for entry in history if "roll" in entry for line in entry.roll.lines)
    records = _fresh_records(game.table.gm).values()
    waiting = {r.label for r in records if r.record == "modifier"}
    for command in done:
        if command["type"] == "modifier.push":
            label = command["label"]
            if uses[label] + (label in waiting) != 1:
                yield "modifier", f"{label} is on {uses[label]} rolls"
