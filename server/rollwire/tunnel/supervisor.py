"""Keeping `cloudflared` running, and knowing the address that it has."""

import logging
import sys
from typing import Final

import gevent
from gevent import subprocess
from gevent.event import Event

from rollwire.access.credentials import TOKEN
from rollwire.settings import Settings
from rollwire.tunnel import cloudflared, watchdog
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import JsonObject

log = logging.getLogger(__name__)

# Doubled after each start that does not connect, since Cloudflare limits requests for tunnels.
FIRST_PAUSE_SECONDS: Final = 1
LONGEST_PAUSE_SECONDS: Final = 60
LOOPBACK_FOR: Final = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Tunnel:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._host = LOOPBACK_FOR.get(settings.host, settings.host)
        self._token_file = settings.data / "tunnel-token"
        self._token = settings.tunnel_token
        self._task: gevent.Greenlet[..., None] | None = None
        self._has_news = Event()
        self._pause = FIRST_PAUSE_SECONDS
        self.origin = settings.url_at(self._host)
        self.url: str | None = None
        self.problem: str | None = None

    @property
    def is_on(self) -> bool:
        return self._task is not None

    @property
    def is_named(self) -> bool:
        return self._named_token() is not None

    def status(self) -> JsonObject:
        return {
            "available": not self._settings.proxies,
            "on": self.is_on,
            "named": self.is_named,
            "origin": self.origin,
            "url": self.url,
            "problem": self.problem,
        }

    def connects_from(self, peer: str) -> bool:
        return self.is_on and peer in (self._host, *LOOPBACK_FOR.values())

    def keep_token(self, pasted: str) -> None:
        """Keeps a named tunnel's token for this and later starts. An empty one forgets it."""
        self._token = cloudflared.read_tunnel_token(pasted) if pasted else None
        self._token_file.unlink(missing_ok=True)
        if self._token:
            self._settings.data.mkdir(parents=True, exist_ok=True)
            self._token_file.touch(mode=0o600)
            self._token_file.write_text(self._token, encoding="utf-8")

    def start(self) -> None:
        if self._settings.proxies:
            message = "Sharing trusts its own tunnel and no other proxy. Start without --proxies."
            raise Refusal(message, Code.CONFLICT)
        if self._task is None:
            self._task = gevent.spawn(self._keep_running, cloudflared.find_program())

    def restart(self) -> None:
        """It counts as on while the old `cloudflared` ends, during which other requests are served."""
        while task := self._task:
            task.kill()
            if self._task is task:
                self._task = self.url = self.problem = None
        self.start()

    def wait_for_address(self, seconds: float) -> None:
        """Returns early if there is a reason why none will come."""
        self._has_news.wait(seconds)

    def stop(self) -> None:
        task = self._task
        self._task = self.url = self.problem = None
        if task:
            task.kill()

    def _named_token(self) -> str | None:
        if self._token is None and self._token_file.exists():
            return (
                self._token_file.read_text(encoding="utf-8-sig", errors="replace").strip() or None
            )
        return self._token

    def _keep_running(self, program: str) -> None:
        self._pause = FIRST_PAUSE_SECONDS
        while True:
            try:
                self._run(program)
            except OSError as error:
                self.problem = f"cloudflared could not be run: {error}"
            self.url, self.problem = None, self.problem or "cloudflared has stopped."
            log.warning("The tunnel is down, and restarts in %s s. %s", self._pause, self.problem)
            self._has_news.set()
            gevent.sleep(self._pause)
            self._pause = min(self._pause * 2, LONGEST_PAUSE_SECONDS)

    def _run(self, program: str) -> None:
        token, folder = self._named_token(), self._settings.data
        folder.mkdir(parents=True, exist_ok=True)
        arguments = cloudflared.arguments(self.origin, folder, named=token is not None)
        process = subprocess.Popen(
            [sys.executable, "-m", watchdog.__name__, program, *arguments],
            env=cloudflared.environment(token),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert process.stdin and process.stdout
        # Leaving this block closes the watchdog's input, and waits for it to end cloudflared.
        with process, process.stdin:
            for line in process.stdout:
                self._read(line.decode(errors="replace").strip())

    def _read(self, line: str) -> None:
        try:
            url = cloudflared.address_in(line, self.origin)
        except Refusal as refusal:
            log.warning("%s", refusal.message)
            self.url, self.problem = None, refusal.message
            self._has_news.set()
            return
        if url:
            log.info("The tunnel's address is %s", url)
            self.url, self.problem = url, None
            self._has_news.set()
        elif cloudflared.CONNECTED in line:
            self._pause = FIRST_PAUSE_SECONDS
            if self.url:
                self.problem = None
        elif complaint := cloudflared.complaint_in(line):
            # It quotes the URL of a request that failed, where a careless client might have a token.
            self.problem = f"cloudflared says: {TOKEN.sub('…', complaint)}"
