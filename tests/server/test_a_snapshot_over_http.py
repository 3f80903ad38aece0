"""`GET /api/snapshot`, and resuming on a socket from where it ends."""

import pytest

from support.party import Party, seqs


@pytest.fixture
def party(server):
    party = Party(server)
    party.villain = party.table.character("Villain\nScheming 4")
    party.player.does("roll", **party.roll(visibility="blind"))
    return party


def resumed(seat, snapshot):
    return seat.connect(after=snapshot.seq, mark=snapshot.mark)


def test_each_viewer_gets_just_what_its_socket_would(party):
    for seat in (party.gm, party.player, party.spectator):
        whole, discreet = seat.get("/api/snapshot"), seat.get("/api/snapshot", discreet="true")

        assert whole == seat.connect().snapshot
        assert discreet == seat.connect(discreet=True).snapshot
        assert (party.villain in whole.records) == (seat is party.gm)
        assert party.villain not in discreet.records


def test_it_is_up_to_date_with_no_socket_at_the_table(party):
    party.player.get("/api/snapshot")

    newcomer = party.table.character("Newcomer\nRiding 2", owner=party.player)

    assert newcomer in party.player.get("/api/snapshot").records


def test_a_late_socket_gets_only_what_has_happened_since(party):
    snapshot = party.player.get("/api/snapshot")
    between = party.player.does("roll", **party.roll())

    socket = resumed(party.player, snapshot)
    later = socket.does("roll", **party.roll())

    assert seqs(socket.entries) == [between.seq, later.seq]
    assert not socket.snapshots


def test_a_change_of_sight_before_the_socket_comes_brings_a_new_snapshot(party):
    snapshot = party.player.get("/api/snapshot")
    party.gm.does("seat.role", seat=party.player.id, role="gm")

    socket = resumed(party.player, snapshot)

    assert party.villain in socket.wait(lambda: socket.snapshots)[0].records


def test_it_is_compressed_in_full_and_never_stored(party, server):
    skills = "\n".join(f"Skill {chr(65 + n // 26)}{chr(97 + n % 26)} 1" for n in range(200))
    party.table.character(f"Polymath\n{skills}", owner=party.player)

    zipped, plain = (
        server.request("GET", "/api/snapshot", party.player.token, headers={"Accept-Encoding": way})
        for way in ("gzip", "identity")
    )

    assert zipped.content == plain.content
    assert len(plain.content) > 128 * 1024
    assert int(zipped.headers["Content-Length"]) < len(plain.content) / 10
    assert "Content-Encoding" not in plain.headers
    assert zipped.headers["Cache-Control"] == plain.headers["Cache-Control"] == "no-store"


def test_it_needs_a_viewers_token_that_still_works(party, server):
    party.player.get("/api/snapshot")
    party.gm.does("seat.revoke", seat=party.player.id)

    for token in (None, party.table.invite, party.player.token):
        assert server.request("GET", "/api/snapshot", token).status_code == 401


def test_a_mistyped_discreet_is_refused_and_shows_no_secret(party, server):
    assert server.request("GET", "/api/snapshot?discreet=1", party.gm.token).status_code == 400


def test_one_workers_snapshot_is_resumed_on_another(first_worker, second_worker):
    party = Party(first_worker)
    snapshot = party.player.get("/api/snapshot")

    socket = resumed(party.player.at(second_worker), snapshot)
    roll = socket.does("roll", **party.roll())

    assert (seqs(socket.entries), socket.snapshots) == ([roll.seq], [])
