"""Real `rollwire serve` and `redis-server` processes, on loopback, with free ports and temporary data.

with running(folder, "redis") as server:
    table = server.table()
    player = table.join("Ada")
    pilot = table.character("Pilot\\nJet Pilot 3", owner=player)
    player.does("roll", character=pilot, primary="Jet Pilot")
"""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from itertools import count
from uuid import uuid4

import requests

from support.clients import Client, View
from support.forking import Forked

HOST_KEY = "the-host-key-of-the-tests"
STORES = ("sqlite", "redis")
NAMES = count()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Process:
    """A context manager. It can be killed and started again on the same port and data."""

    def __init__(self, folder, port=None):
        self.folder = folder
        self.port = port or free_port()
        self.process = None
        self.env = {}
        folder.mkdir(parents=True, exist_ok=True)
        self.output_file = folder / f"output-{next(NAMES)}.log"

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    @property
    def output(self):
        """All that it has printed and logged, over every start."""
        return self.output_file.read_text(encoding="utf-8")

    def spawn(self):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("ROLLWIRE_")}
        env = {k: v for k, v in (inherited | self.env).items() if v is not None}
        self.output_file.touch()
        self.process = self.launch(env)

    def launch(self, env):
        with self.output_file.open("ab") as output:
            return subprocess.Popen(
                self.command(), stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=env
            )

    def start(self):
        self.spawn()
        deadline = time.monotonic() + 60
        while not self.is_ready():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"It did not start:\n{self.output}")
            time.sleep(0.02)
        return self

    def kill(self):
        """As `kill -9`."""
        self.process.kill()
        self.process.wait()

    def stop(self):
        """Sends SIGTERM, and gives the exit code."""
        self.process.terminate()
        return self.process.wait(timeout=30)

    def restart(self):
        self.kill()
        return self.start()

    @contextmanager
    def frozen(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)


class Redis(Process):
    """Set up to lose nothing, unless `flags` say otherwise."""

    def __init__(self, folder, *flags, port=None):
        super().__init__(folder, port)
        self.flags = flags
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        place = ["--bind", "127.0.0.1", "--port", str(self.port), "--dir", str(self.folder)]
        keeping = ["--save", "", "--appendonly", "yes", "--appendfsync", "always"]
        return ["redis-server", *place, *keeping, *map(str, self.flags)]

    def is_ready(self):
        try:
            return not self.say("PING").startswith("-LOADING")
        except OSError:
            return False

    def say(self, command):
        """Sends one inline command, and gives the start of the raw reply."""
        with socket.create_connection(("127.0.0.1", self.port), timeout=10) as connection:
            connection.sendall(f"{command}\r\n".encode())
            return connection.recv(65536).decode()


class Server(Process):
    """On SQLite in `folder`, unless given a `Redis`. The rate limit is off unless `env` sets it.

    It starts as a fork, unless it is `cold`: then Python itself starts, and reads its variables.
    """

    def __init__(self, folder, *flags, redis=None, env=None, port=None, cold=False):
        super().__init__(folder, port)
        self.cold = cold
        self.redis = redis
        self.data = folder / "data"
        self.store_flags = ["--data", str(self.data), *(["--redis", redis.url] if redis else [])]
        self.flags = flags
        self.env = {"ROLLWIRE_HOST_KEY": HOST_KEY, "ROLLWIRE_RATE_LIMIT": "0"} | (env or {})
        self.url = f"http://127.0.0.1:{self.port}"
        self.clients = []

    def __exit__(self, *_):
        self.close_clients()
        self.kill()

    def arguments(self):
        return ["serve", "--port", str(self.port), *self.store_flags, *map(str, self.flags)]

    def command(self):
        return [sys.executable, "-m", "rollwire.cli", *self.arguments()]

    def launch(self, env):
        return super().launch(env) if self.cold else Forked(self.arguments(), env, self.output_file)

    def is_ready(self):
        try:
            return self.request("GET", "/healthz").status_code in (200, 503)
        except requests.ConnectionError:
            return False

    def request(self, method, path, token=None, *, headers=None, **options):
        """Gives the `requests` response, whatever its status."""
        headers = ({"Authorization": f"Bearer {token}"} if token else {}) | (headers or {})
        with requests.Session() as session:
            session.trust_env = False
            return session.request(method, self.url + path, headers=headers, timeout=60, **options)

    def get(self, path, token=None, **params):
        return _succeeded(self.request("GET", path, token, params=params))

    def post(self, path, token=None, /, **body):
        return _succeeded(self.request("POST", path, token, json=body))

    def table(self, name="Test table", **more):
        return Table(self, self.post("/api/tables", HOST_KEY, name=name, **more))

    def connect(self, token, **auth):
        """A socket, which has had its snapshot unless it resumes with `after`."""
        client = Client(self.url, token, **auth)
        self.clients.append(client)
        return client

    def close_clients(self):
        while self.clients:
            self.clients.pop().close()

    def link(self, kind, token):
        """`kind` is host, gm, seat, invite, watch or overlay."""
        return f"{self.url}/#{kind}={token}"


class Seat:
    """A token, acting over HTTP. `connect` gives it a socket."""

    def __init__(self, server, seat_id, token):
        self.server = server
        self.id = seat_id
        self.token = token

    def sends(self, command_type, /, **fields):
        """Gives the acknowledgement, be it a refusal."""
        command = {"id": uuid4().hex, "type": command_type, **fields}
        response = self.server.request("POST", "/api/commands", self.token, json=command)
        return response.json(object_hook=View)

    def does(self, command_type, /, **fields):
        answer = self.sends(command_type, **fields)
        assert answer.ok, answer
        return answer.entry

    def asks(self, command_type, /, **fields):
        answer = self.sends(command_type, preview=True, **fields)
        assert answer.ok, answer
        return answer.preview

    def get(self, path, **params):
        return self.server.get(path, self.token, **params)

    def post(self, path, /, **body):
        return self.server.post(path, self.token, **body)

    def history(self):
        entries = []
        while page := self.get("/api/entries", after=entries[-1].seq if entries else 0).entries:
            entries += page
        return entries

    def connect(self, **auth):
        return self.server.connect(self.token, **auth)

    def at(self, worker):
        """The same seat, through another worker."""
        return Seat(worker, self.id, self.token)


class Table:
    def __init__(self, server, created):
        self.server = server
        self.id = created.table
        self.invite = created.invite
        self.gm = Seat(server, server.get("/api/me", created.gm_token).seat, created.gm_token)
        self.spectator = Seat(server, "spectator", created.spectator_token)

    def join(self, name="Player"):
        joined = self.server.post("/api/seats", self.invite, name=name)
        return Seat(self.server, joined.seat, joined.token)

    def character(self, text, *, owner=None):
        """Gives its id. With no owner it is the GM's."""
        owned = {"owner": owner.id} if owner else {}
        return self.gm.does("character.import", text=text, **owned).character


@contextmanager
def running(folder, store="sqlite", *flags, env=None):
    """A server on either store. Its Redis, if it has one, is `server.redis`."""
    with ExitStack() as stack:
        redis = stack.enter_context(Redis(folder / "redis")) if store == "redis" else None
        yield stack.enter_context(Server(folder, *flags, redis=redis, env=env))


def _succeeded(response):
    assert response.ok, f"{response.status_code}: {response.text}"
    return response.json(object_hook=View)
