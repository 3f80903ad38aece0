"""The websocket seam, and the libraries' defaults that the server must not fall back into."""

import json
import socket
import subprocess
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import gevent.socket
import pytest
import websocket
from gevent.pywsgi import WSGIServer
from hypothesis import given
from hypothesis import strategies as st
from websocket import ABNF

from rollwire import serving
from rollwire.live.transport import SOCKET
from rollwire.serving import RequestHandler
from support.clients import PATIENCE, Client, Closed, open_websocket, wait_until
from support.party import Party, seqs
from support.servers import running

KIB = 1024
NOTES = ["é龍🎲" + "x" * 4900] * 40


class Heard(list):
    def of(self, event):
        return [news[1] for news in self if news[0] == event]


@contextmanager
def official_client(server, token, command):
    script = Path(__file__).with_name("official_client.mjs")
    heard = Heard()
    arguments = ["node", script, server.url, token, json.dumps(command)]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE) as node:
        reader = threading.Thread(target=lambda: [heard.append(json.loads(n)) for n in node.stdout])
        reader.start()
        try:
            yield heard
        finally:
            node.kill()
            reader.join()


@pytest.fixture(scope="module", autouse=True)
def loiterers(shared):
    """Opened before the other tests, so that their time runs out meanwhile."""
    server = shared("sqlite")
    seated = Client(server.url, server.table().gm.token)
    silent, refused = open_websocket(server.url), open_websocket(server.url)
    refused.send('40{"token": "bad"}')
    assert refused.recv().startswith("44")
    yield seated, silent, refused
    seated.close()
    silent.shutdown()
    refused.shutdown()


def add_bulk(party, count):
    """Public entries of 100 KB or more."""
    for number in range(count):
        abilities = [{"name": f"Lore {n}", "definition": note} for n, note in enumerate(NOTES)]
        sheet = json.dumps({"name": f"Sage {number}", "abilities": abilities}, ensure_ascii=False)
        party.table.character(sheet, owner=party.player)


def test_the_official_client_reads_every_size_of_frame_and_outlasts_every_outage(tmp_path):
    with running(tmp_path, "redis") as server:
        party = Party(server)
        add_bulk(party, 1)
        with official_client(server, party.player.token, party.roll("once")) as heard:
            (first,) = wait_until(lambda: heard.of("ack"))
            wait_until(lambda: heard.of("presence"))
            assert NOTES[0] in json.dumps(heard.of("snapshot"), ensure_ascii=False)
            assert heard.of("entries") == [[first["entry"]]]
            assert heard.of("extensions") == [""], "compression was offered, and not taken up"

            assert server.stop() == 0
            server.start()
            wait_until(lambda: len(heard.of("ack")) == 2)
            assert heard.of("ack")[1] == first

            server.redis.kill()
            with pytest.raises(Closed):
                party.gm.connect()
            server.redis.start()
            party.gm.does("seat.revoke", seat=party.player.id)
            wait_until(lambda: len(heard.of("disconnect")) == 2)
            assert heard.of("disconnect") == ["transport close", "io server disconnect"]
            assert not heard.of("refused")


def test_a_reader_that_pauses_gets_whole_frames_and_one_that_stalls_is_dropped(plain_server):
    party = Party(plain_server)
    small_buffer = [(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 * KIB)]
    pausing, stalled = (open_websocket(plain_server.url, sockopt=small_buffer) for _ in range(2))
    for reader in (pausing, stalled):
        reader.send("40" + json.dumps({"token": party.spectator.token, "after": 3}))
        assert reader.recv().startswith("40")
    gm = party.gm.connect()
    gm.wait(lambda: gm.presence and gm.presence.spectators == 2)

    def next_entries():
        while not (frame := pausing.recv()).startswith('42["entries"'):
            assert frame
        return json.loads(frame[2:])[1]

    received = []
    while gm.presence.spectators == 2:
        assert len(received) < 200, "the stalled reader was never dropped"
        add_bulk(party, 5)
        for _ in range(5):
            received += next_entries()

    assert [entry["seq"] for entry in received] == list(range(4, 4 + len(received)))
    # All of it in one frame, which is far more than the socket will take at once.
    resumed = party.spectator.connect(after=3)
    resumed.wait_for_seq(received[-1]["seq"])
    assert resumed.entries == received
    pausing.shutdown()
    stalled.shutdown()
    assert 0 < len(json.dumps(party.gm.connect().snapshot.entries, ensure_ascii=False)) < 1100 * KIB


def test_a_message_over_the_limit_is_refused_and_a_huge_one_is_not_even_read(plain_server):
    party = Party(plain_server)
    client = party.gm.connect()
    few_characters = json.dumps(party.roll("a", attempt="龍" * 90 * KIB), ensure_ascii=False)

    assert client.call(few_characters, raw=True).error.code == "too_large"
    assert client.call(party.roll("b", attempt="x" * 256 * KIB)).error.code == "too_large"
    assert client.call(party.roll("c", attempt="x" * 255 * KIB)).error.fields.attempt

    # The start of a frame that claims 60 MB, of which the rest never comes.
    header = bytes([0x81, 0x80 | 127]) + (60 * KIB * KIB).to_bytes(8, "big") + bytes(4)
    client.socket.sock.sendall(header + b"x" * 258 * KIB)
    client.wait(lambda: client.closed)


def test_whatever_a_command_holds_it_is_acknowledged(plain_server):
    party = Party(plain_server)
    client = party.gm.connect()
    roll = json.dumps(party.roll("id"))[:-1]
    oddities = [
        roll + ', "attempt": "\\ud800"}',
        roll + ', "\\udfff": 1}',
        roll + ', "difficulty": NaN}',
        roll + ', "difficulty": 1e999}',
        roll + f', "difficulty": {"9" * 5000}}}',
        roll + f', "helpers": {"[" * 30}{"]" * 30}}}',
        "[" * 100_000 + "]" * 100_000,
        '{"id": "\\ud800", "type": "\\ud800"}',
        '{"id": "a", "type": "character.import", "text": "{\\"name\\": \\"\\\\ud800\\"}"}',
        "{not json",
    ]
    for text in oddities:
        over_http = plain_server.request("POST", "/api/commands", party.gm.token, data=text)
        assert over_http.status_code in (400, 413), text[:200]
        assert client.call(text, raw=True).error.code == over_http.json()["error"]["code"]

    scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text()
    values = st.recursive(
        scalars, lambda c: st.lists(c) | st.dictionaries(st.text(), c), max_leaves=5
    )

    @given(st.sampled_from([*party.roll("id"), "preview", "helpers"]), values)
    def any_value(field, value):
        for sent in (value, party.roll("id") | {field: value}):
            answer = client.call(sent)
            assert answer.ok or answer.error.code != "internal"

    any_value()


def test_malformed_packets_trouble_nobody_else(plain_server):
    party = Party(plain_server)
    bystander, client = party.gm.connect(), party.player.connect()
    posing = {"REMOTE_ADDR": "", "rollwire.transport": 1}

    client.socket.send(
        "42" + json.dumps(["connect", posing, {"token": party.gm.token, "after": 3}])
    )
    for packet in ("42", "42{}", "42[]", '42["unknown"]', "49", '421["command"]', "40"):
        client.socket.send(packet)

    client.socket.send('451-7["command",{"type":{"_placeholder":true,"num":0}}]')
    client.socket.send_binary(b"bytes")

    assert client.answer(7).error.code == "invalid"
    entry = client.does("roll", **party.roll())
    bystander.wait_for_seq(entry.seq)
    assert seqs(bystander.entries) == [entry.seq]


def test_a_message_may_come_in_fragments_with_a_ping_between_them(plain_server):
    party = Party(plain_server)
    client = party.gm.connect()
    packet = "427" + json.dumps(["command", party.roll("a", attempt="龍")], ensure_ascii=False)
    first, _, rest = packet.encode().partition("龍".encode())
    middle = "龍".encode()

    client.socket.send_frame(ABNF.create_frame(first + middle[:1], ABNF.OPCODE_TEXT, fin=0))
    client.socket.ping()
    client.socket.send_frame(ABNF.create_frame(middle[1:] + rest, ABNF.OPCODE_CONT))

    assert client.answer(7).entry.roll.attempt == "龍"


@pytest.mark.parametrize(
    ("opcode", "sent", "answer"),
    [
        (ABNF.OPCODE_PING, b"there?", (ABNF.OPCODE_PONG, b"there?")),
        (ABNF.OPCODE_CLOSE, (1000).to_bytes(2), (ABNF.OPCODE_CLOSE, (1000).to_bytes(2))),
        (ABNF.OPCODE_TEXT, b"\xff", (ABNF.OPCODE_CLOSE, (1007).to_bytes(2))),
    ],
)
def test_control_frames_and_broken_text_get_the_standards_answers(
    plain_server, opcode, sent, answer
):
    client = open_websocket(plain_server.url)

    client.send_frame(ABNF.create_frame(sent, opcode))

    frame = client.recv_frame()
    assert (frame.opcode, frame.data) == answer
    client.shutdown()


def test_a_handshake_without_its_key_is_refused(plain_server):
    headers = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    connection = HTTPConnection(urlsplit(plain_server.url).netloc, timeout=PATIENCE)

    connection.request("GET", "/socket.io/?EIO=4&transport=websocket", headers=headers)

    with closing(connection), connection.getresponse() as response:
        assert (response.status, b"Sec-WebSocket-Key" in response.read()) == (400, True)


def test_nagles_algorithm_is_off():
    def app(environ, start_response):
        start_response("200 OK", [])
        return [b"%d" % environ[SOCKET].getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)]

    server = WSGIServer(("127.0.0.1", 0), app, handler_class=RequestHandler)
    server.start()
    with gevent.socket.create_connection(server.address) as client, client.makefile("rb") as answer:
        client.sendall(b"GET / HTTP/1.0\r\n\r\n")
        assert int(answer.read().partition(b"\r\n\r\n")[2])
    server.stop()


def test_an_http_connection_that_falls_silent_is_closed(monkeypatch):
    monkeypatch.setattr(serving, "SECONDS_FOR_A_SILENT_REQUEST", 0.01)
    server = WSGIServer(("127.0.0.1", 0), handler_class=RequestHandler)
    server.start()
    with gevent.socket.create_connection(server.address, timeout=PATIENCE) as client:
        assert client.recv(1) == b""
    server.stop()


def test_a_socket_that_never_takes_a_seat_is_closed(loiterers):
    seated, *unseated = loiterers

    for each in unseated:
        with pytest.raises(websocket.WebSocketConnectionClosedException):
            each.recv()

    assert seated.does("clock.advance", seconds=1)
