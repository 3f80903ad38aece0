"""Two workers on one Redis, with no sticky routing."""

from support.clients import wait_until
from support.party import Party, seqs
from support.servers import HOST_KEY, Server


def test_racing_workers_show_one_order_and_spend_a_modifier_once(first_worker, second_worker):
    party = Party(first_worker)
    party.gm.does("modifier.push", **party.push())
    clients = [party.player.connect(), party.player.at(second_worker).connect()]
    watching = party.spectator.at(second_worker).connect()

    sent = [
        (client, client.start(party.roll(f"{side} {n}")))
        for n in range(100)
        for side, client in enumerate(clients)
    ]

    assert all(client.answer(number).ok for client, number in sent)
    log = party.player.history()[4:]
    assert seqs(log) == list(range(5, 205))
    assert sum("Crosswind" in str(entry.roll.lines) for entry in log) == 1
    for client in [*clients, watching]:
        client.wait_for_seq(204)
        assert [entry.mark for entry in client.entries] == [entry.mark for entry in log]


def test_one_id_sent_to_both_happens_once(first_worker, second_worker):
    party = Party(first_worker)
    clients = [party.player.connect(), party.player.at(second_worker).connect()]

    for round_number in range(20):
        sent = [(client, client.start(party.roll(str(round_number)))) for client in clients]
        first, second = (client.answer(number) for client, number in sent)
        assert first == second

    assert len(party.gm.history()) == 3 + 20


def test_a_worker_catches_up_before_it_previews_refuses_or_reads(first_worker, second_worker):
    party = Party(first_worker)
    elsewhere = party.player.at(second_worker)
    elsewhere.get("/api/me")

    party.gm.does("modifier.push", **party.push())
    assert "Crosswind" in str(elsewhere.asks("roll", **party.roll()).lines)

    newcomer = party.table.character("Navigator\nMaps 2", owner=party.player)
    assert elsewhere.sends("roll", character=newcomer, primary="Maps").ok


def test_presence_revoking_rotating_and_deleting_reach_the_other(first_worker, second_worker):
    party = Party(first_worker)
    gm, other_gm = party.gm.connect(), party.gm.at(second_worker).connect()
    player = party.player.at(second_worker).connect()
    spectators = [party.spectator.connect(), party.spectator.at(second_worker).connect()]

    player.emit("seen", {"seq": 3})
    gm.wait(lambda: gm.presence and gm.presence.seen == {party.player.id: 3})
    gm.wait(lambda: gm.presence.spectators == 2)
    assert gm.presence.online == [party.gm.id, party.player.id]

    party.gm.does("seat.revoke", seat=party.player.id)
    party.gm.post("/api/links", link="spectator")
    wait_until(lambda: all(client.dismissed for client in [player, *spectators]))
    gm.wait(lambda: (gm.presence.online, gm.presence.spectators) == ([party.gm.id], 0))

    first_worker.request("DELETE", f"/api/tables/{party.table.id}", HOST_KEY)
    other_gm.wait(lambda: other_gm.dismissed)


def test_delivery_does_not_depend_on_the_bell(first_worker, second_worker):
    party = Party(first_worker)
    watching = party.spectator.at(second_worker).connect()

    first_worker.redis.say("CLIENT KILL TYPE pubsub")
    first_worker.redis.say("CLIENT KILL TYPE normal")
    entry = party.player.does("roll", **party.roll())

    watching.wait_for_seq(entry.seq)
    assert watching.entries == [entry]


def test_workers_share_a_host_key_and_their_limits(shared, tmp_path):
    redis = shared("redis-server")
    env = {"ROLLWIRE_HOST_KEY": None, "ROLLWIRE_RATE_LIMIT": "0.5", "ROLLWIRE_PROXIES": "1"}

    def refusals_of_a_roll_on_each(*workers):
        party = Party(shared("redis"))
        clients = [party.player.at(worker).connect() for worker in workers]
        sent = [(client, client.start(party.roll(client.frames[0]))) for client in clients]
        answers = [client.answer(number) for client, number in sent]
        return [each.error.code for each in answers if not each.ok]

    def status_of_a_bad_token(worker):
        headers = {"X-Forwarded-For": "192.0.2.1"}
        return worker.request("GET", "/api/me", "bad", headers=headers).status_code

    with (
        Server(tmp_path, redis=redis, env=env) as one,
        Server(tmp_path, redis=redis, env=env) as two,
    ):
        key = one.output.partition("#host=")[2].split()[0]
        # On a busy machine the two rolls can be far enough apart to be within the rate.
        assert wait_until(lambda: refusals_of_a_roll_on_each(one, two)) == ["rate_limited"]
        assert two.get("/api/tables", key).tables
        assert {status_of_a_bad_token(one) for _ in range(60)} == {401}
        assert status_of_a_bad_token(two) == 429
