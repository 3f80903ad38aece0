from types import SimpleNamespace

from rollwire_rules.engine.records import Record
from rollwire_rules.engine.table import Table
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.shapes import restore
from support.clients import View
from support.secret_game import TABLE_TALK, SecretGame
from support.servers import running


class Mirror:
    """The table as the GM's socket has it, in the form that random commands are drawn from."""

    def __init__(self, gm):
        self.gm = gm

    def __call__(self):
        table = Table(RULEBOOK, [restore(Record, record) for record in self.gm.records.values()])
        table.newest = SimpleNamespace(seq=self.gm.after)
        return SimpleNamespace(memory=SimpleNamespace(table=table))


def over_http(server, seat, characters):
    paths = ["/api/entries?after=0&limit=1000", "/api/export", "/api/verify", "/api/me"]
    paths.append("/api/snapshot")
    for session in seat.get("/api/sessions").sessions:
        routes = ("recap?", "recap?format=json&", "statistics?")
        paths += [f"/api/{route}session={session.number}" for route in routes]
    answers = [server.request("GET", path, seat.token) for path in paths]
    assert [answer.status_code for answer in answers] == [200] * len(paths)
    answers += (server.request("GET", f"/api/characters/{each}", seat.token) for each in characters)
    return [answer.text for answer in answers]


def test_no_marked_secret_is_in_any_frame_answer_or_export_that_an_outsider_gets(tmp_path):
    # Secrets are filtered after the store, so one store will do.
    with running(tmp_path) as server:
        table = server.table()
        player, other = table.join("Player"), table.join("Other")
        seats = {"gm": table.gm, "player": player, "other": other, "spectator": table.spectator}
        sockets = {who: seat.connect() for who, seat in seats.items()}
        shared_screen = sockets["discreet"] = table.gm.connect(discreet=True)
        start = {"after": sockets["player"].after, "mark": sockets["player"].mark}

        def send(who, command):
            fields = {name: part for name, part in command.items() if name != "type"}
            ack = sockets[who].sends(command["type"], **fields)
            assert ack.ok or ack.error.code != "internal", command
            if "entry" in ack:
                sockets["gm"].wait_for_seq(ack.entry.seq)
                if who == "discreet":
                    return View(ack, entry=sockets["gm"].entries[-1])
            return ack

        game = SecretGame(1, send, Mirror(sockets["gm"]), player=player.id, other=other.id)
        for _ in range(2):
            game.play(100)
            newest = table.gm.does("clock.advance", seconds=1).seq
            returning = [player.connect(), player.connect(**start), table.spectator.connect()]
            listeners = [sockets["player"], sockets["spectator"], shared_screen, *returning]
            for listener in listeners:
                listener.wait_for_seq(newest)
            # What an overlay asks, and its preview. The GM asks first, in case answers were shared.
            for socket in (sockets["gm"], shared_screen, sockets["spectator"], returning[-1]):
                assert socket.sends("scoreboard").preview.party
            characters = [key for key in sockets["gm"].records if key.startswith("character-")]
            for seat in (player, table.spectator):
                assert (
                    game.leaks(*over_http(server, seat, characters), seat.asks("statistics")) == []
                )
            assert game.leaks(*(frame for each in listeners for frame in each.frames)) == []

        assert TABLE_TALK in str(sockets["player"].frames)
        watching = (sockets["spectator"], shared_screen, returning[-1])
        watched = [each.frames for each in watching], over_http(server, table.spectator, [])
        assert (TABLE_TALK in str(watched), "Night falls." in str(watched)) == (False, True)
        assert game.leaks(*sockets["gm"].frames)
        assert game.leaks(*over_http(server, table.gm, []))
