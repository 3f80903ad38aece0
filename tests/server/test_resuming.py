"""Coming back with `after`, and what each socket is kept from seeing."""

import pytest

from rollwire.live.spectators import SOCKETS_AT_A_TIME
from support.party import Party, seqs


@pytest.fixture
def party(server):
    return Party(server)


def roll_many(party, count):
    client = party.gm.connect()
    for number in [client.start(party.roll(f"many {client.after + n}")) for n in range(count)]:
        client.answer(number)


def names(client):
    return [name for name, _ in client.events if name != "presence"]


@pytest.mark.parametrize("missed", [2, 100])
def test_what_was_missed_is_replayed_once_and_in_order(party, missed):
    away = party.player.connect()
    away.close()
    roll_many(party, missed)

    for resume in ({"after": away.after, "mark": away.mark}, {"after": away.after}):
        back = party.player.connect(**resume)
        newest = back.does("roll", **party.roll()).seq

        assert seqs(back.entries) == list(range(4, newest + 1))
        assert not back.snapshots


def test_a_long_absence_gets_a_snapshot(party):
    roll_many(party, 1001)

    just_in_time, too_late = party.player.connect(after=4), party.player.connect(after=3)

    just_in_time.wait_for_seq(1004)
    too_late.wait_for_seq(1004)
    assert (names(just_in_time), names(too_late)) == (["entries"], ["snapshot"])
    assert seqs(too_late.snapshot.entries) == list(range(955, 1005))


def test_a_place_that_is_not_in_the_log_gets_a_snapshot_and_leaves_the_seed_alone(party):
    places = [{"after": 99}, {"after": 2, "mark": "f" * 31}, {"after": 99, "mark": "\ud800"}]
    for place in [*places, {"after": -1}, {"after": "2"}, {"after": 2, "mark": [1]}]:
        client = party.spectator.connect(**place)
        assert client.wait(lambda client=client: client.snapshots)[0].seq == 3

    assert len(party.gm.history()) == 3


def test_a_change_of_sight_brings_the_entry_and_then_a_snapshot(party):
    villain = party.table.character("Villain\nScheming 4")
    present = party.player.connect()
    assert villain not in present.records

    party.gm.does("seat.role", seat=party.player.id, role="gm")
    returning = party.player.connect(after=4)

    for client in (present, returning):
        client.wait(lambda client=client: villain in client.records)
        assert names(client)[-2:] == ["entries", "snapshot"]

    party.gm.does("seat.role", seat=party.player.id, role="player")
    blind = present.does("roll", **party.roll(visibility="blind"))
    assert villain not in present.records
    assert "dice" not in blind.get("roll", {})


def test_no_frame_holds_a_secret_live_or_replayed(party):
    other = party.table.join("Bea")

    def outsiders(**auth):
        return [other.connect(**auth), party.spectator.connect(**auth)]

    clients = [*outsiders(), party.gm.connect(discreet=True)]
    roller, gm = party.player.connect(), party.gm.connect()

    party.table.character("SECRET villain\nScheming 4")
    gm.does("modifier.push", **party.push(label="SECRET curse", hidden=True))
    whisper = roller.does("roll", **party.roll(visibility="gm", attempt="WHISPERED"))
    last = roller.does("roll", **party.roll()).seq

    for client in [*clients, *outsiders(), *outsiders(after=0)]:
        client.wait_for_seq(last)
        assert "SECRET" not in str(client.frames)
        assert "WHISPERED" not in str(client.frames)
    assert "WHISPERED" in str(whisper)
    assert "SECRET" not in str(roller.frames) + str(party.player.history())
    assert "SECRET curse" in str(gm.frames)


def test_a_discreet_gm_keeps_their_rights_and_is_shown_a_spectators_view(party):
    discreet = party.gm.connect(discreet=True)

    pushed = discreet.does("modifier.push", **party.push(label="SECRET", hidden=True))
    preview = discreet.sends("roll", preview=True, **party.roll(difficulty=1))

    assert (discreet.snapshot.seat, pushed.type, preview.ok) == (party.gm.id, "modifier.push", True)
    assert "SECRET" not in str(discreet.frames)
    assert "SECRET" in str(party.gm.asks("roll", **party.roll()))


def test_spectators_who_arrive_in_a_flood_of_rolls_miss_none_and_get_none_twice(party):
    player, spectators = party.player.connect(), []

    for wave in range(10):
        numbers = [player.start(party.roll(f"{wave} {n}")) for n in range(20)]
        spectators.append(party.spectator.connect())
    last = player.answer(numbers[-1]).entry.seq

    for spectator in spectators:
        spectator.wait_for_seq(last)
        assert seqs(spectator.entries) == list(range(spectator.snapshot.seq + 1, last + 1))


def test_a_crowd_that_is_served_in_steps_gets_a_snapshot_after_the_entries_before_it(party):
    gm = party.gm.connect()
    crowd = [party.spectator.connect() for _ in range(SOCKETS_AT_A_TIME + 10)]
    hero = party.roll()["character"]

    for wave in range(3):
        gm.does("dice.roll", formula="d6")
        gm.does("character.assign", character=hero, owner=party.player.id if wave % 2 else None)
    last = gm.does("dice.roll", formula="d6").seq

    for spectator in crowd:
        spectator.wait_for_seq(last)
        reached = [
            (sent["seq"], 1) if name == "snapshot" else (sent[0]["seq"], 0)
            for name, sent in spectator.events
        ]
        assert reached == sorted(set(reached))
        assert names(spectator).count("snapshot") == 4
