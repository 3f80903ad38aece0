"""The two connections to Redis: one that every table's commands share, and one for change signals."""

import logging
import re
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Final
from urllib.parse import urlsplit

import gevent
import hiredis
from redis import ConnectionPool, exceptions
from redis.backoff import NoBackoff
from redis.retry import Retry

from rollwire.limits import SECONDS_FOR_THE_STORE
from rollwire.stores.batching import Batcher
from rollwire.stores.format import StoreUnusable

log = logging.getLogger(__name__)

Call = tuple[Any, ...]

SECONDS_BEFORE_LISTENING_AGAIN: Final = 0.5
SECONDS_OF_SILENCE: Final = 10
SAFE: Final = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
ENCODING: Final = "A password in the URL is percent-encoded: write / as %2F, # as %23 and % as %25."


class RedisConnection:
    def __init__(self, url: str, script: bytes) -> None:
        try:
            _check_password_is_whole(url)
            self._pool = ConnectionPool.from_url(
                url,
                protocol=2,
                socket_timeout=SECONDS_FOR_THE_STORE,
                socket_connect_timeout=SECONDS_FOR_THE_STORE,
                retry=Retry(NoBackoff(), 0),
            )
            self._connection: Any = self._pool.make_connection()
        except (ValueError, TypeError):
            # The URL is not quoted: it can hold a password.
            message = f"--redis needs a URL such as redis://localhost:6379/0. {ENCODING}"
            raise StoreUnusable(message) from None
        self._run_id = ""
        self._script = script
        self._script_loaded = False
        self._batcher: Batcher[Call] = Batcher(self._round_trip)

    @property
    def run_id(self) -> str:
        if not self._script_loaded:
            # The connection was lost, so Redis may have restarted.
            self.call(("PING",))
        return self._run_id

    def call(self, *calls: Call) -> Sequence[Any]:
        return self._batcher.run(*calls)

    def call_at_start(self, *calls: Call) -> Sequence[Any]:
        try:
            return self._round_trip(list(calls))
        except (exceptions.RedisError, OSError) as error:
            raise _unusable(error) from error

    def call_apart(self, call: Call) -> Any:
        """On a connection of its own, which is then closed. Redis's refusal is a `ResponseError`."""
        connection: Any = self._pool.make_connection()
        try:
            connection.send_command(*call)
            return connection.read_response()
        except (
            exceptions.ConnectionError,
            exceptions.TimeoutError,
            exceptions.InvalidResponse,
        ) as error:
            raise _unusable(error) from error
        finally:
            connection.disconnect()

    def check_it_keeps_data(self) -> None:
        try:
            replies = self._round_trip([("CONFIG", "GET", name) for name in SAFE])
        except exceptions.ResponseError:
            log.warning("This Redis hides its settings. Check that it has: %s.", _listed(SAFE))
            return
        found = {reply[0].decode(): reply[1].decode() for reply in replies if reply}
        if unsafe := {name: value for name, value in found.items() if value != SAFE[name]}:
            raise StoreUnusable(
                f"This Redis could lose acknowledged commands: it has {_listed(unsafe)}. "
                f"Set {_listed({name: SAFE[name] for name in unsafe})} in its configuration, "
                "or pass --disposable if the data does not matter."
            )

    def listen(self, channel: str, on_signal: Callable[[bytes], None]) -> None:
        connection: Any = self._pool.make_connection()
        try:
            while True:
                with suppress(exceptions.RedisError, OSError):
                    _follow(connection, channel, on_signal)
                connection.disconnect()
                gevent.sleep(SECONDS_BEFORE_LISTENING_AGAIN)
        finally:
            connection.disconnect()

    def close(self) -> None:
        self._connection.disconnect()

    def _round_trip(self, calls: list[Call]) -> list[Any]:
        if self._script_loaded:
            # The connection may have been cut while idle. Repeating an append is harmless.
            with suppress(exceptions.ConnectionError, exceptions.NoScriptError):
                return self._exchange(calls)
        self._exchange([("SCRIPT", "LOAD", self._script)])
        self._run_id = self._read_run_id()
        self._script_loaded = True
        return self._exchange(calls)

    def _read_run_id(self) -> str:
        """If Redis hides it, each new connection counts as a restart."""
        with suppress(exceptions.ResponseError):
            if found := re.search(rb"run_id:(\w+)", self._exchange([("INFO", "server")])[0]):
                return found[1].decode()
        return secrets.token_hex(10)

    def _exchange(self, calls: list[Call]) -> list[Any]:
        connection = self._connection
        try:
            packed = b"".join(map(hiredis.pack_command, calls))
            connection.send_packed_command([packed], check_health=False)
            return [connection.read_response() for _ in calls]
        except BaseException:
            # Replies that were not read would be taken for those of the next trip.
            connection.disconnect()
            self._script_loaded = False
            raise


def _check_password_is_whole(url: str) -> None:
    """A bare / or # in a password ends the host there, so the URL would name another server."""
    parts = urlsplit(url)
    if parts.scheme != "unix" and "@" in parts.path + parts.fragment:
        raise ValueError


def _unusable(error: Exception) -> StoreUnusable:
    advice = f" {ENCODING}" if isinstance(error, exceptions.AuthenticationError) else ""
    return StoreUnusable(f"Redis cannot be used: {error}{advice}")


def _follow(connection: Any, channel: str, on_signal: Callable[[bytes], None]) -> None:
    connection.send_command("SUBSCRIBE", channel)
    while True:
        if not connection.can_read(timeout=SECONDS_OF_SILENCE):
            connection.send_command("PING")
        kind, *_, message = connection.read_response()
        if kind == b"message":
            on_signal(message)


def _listed(settings: dict[str, str]) -> str:
    return ", ".join(f"`{name} {value}`" for name, value in settings.items())
