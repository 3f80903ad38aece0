"""Listening for connections, and stopping cleanly."""

import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPException
from typing import Any, Final

import gevent
from gevent.event import Event
from gevent.pool import Pool
from gevent.pywsgi import WSGIHandler, WSGIServer

from rollwire.app import create_app
from rollwire.limits import SECONDS_FOR_A_SILENT_REQUEST
from rollwire.live.hall import Hall
from rollwire.live.wire import SOCKET
from rollwire.stores.sqlite import SqliteStore
from rollwire.transfer.backups import keep_backups
from rollwire_rules.refusal import Refusal

log = logging.getLogger(__name__)

BACKLOG: Final = 4096
MOST_OPEN_FILES: Final = 65_536
# Above the objects of a thousand commands in flight, which all go by themselves when answered.
ALLOCATIONS_BETWEEN_COLLECTIONS: Final = 200_000


class Handler(WSGIHandler):
    def handle(self) -> None:
        # A client that hangs up at an awkward moment is no news.
        with suppress(OSError):
            # Left on, Nagle's algorithm holds a small frame back for tens of milliseconds.
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.socket.settimeout(SECONDS_FOR_A_SILENT_REQUEST)
            super().handle()

    def get_environ(self) -> Any:
        environ = super().get_environ()
        environ[SOCKET] = self.socket
        return environ

    def log_request(self) -> None:
        """No request is logged, since a careless client might put its token in the URL."""

    def read_request(self, raw_requestline: str) -> Any:
        """Nor is a malformed one, which would be quoted. It is just answered 400."""
        try:
            return super().read_request(raw_requestline)
        except (ValueError, IndexError, OSError, HTTPException):
            return False


def start_logging() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.INFO)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        message = f"Cannot listen on {host}, port {port}: {cause}. Try another --port or --host."
        raise Refusal(message) from None


def serve(listener: socket.socket, hall: Hall, before_opening: Callable[[], None]) -> None:
    """Returns after SIGTERM or Ctrl-C, once the commands in hand are answered."""
    _allow_many_sockets()
    gevent.config.track_greenlet_tree = False
    server = WSGIServer(listener, create_app(hall), handler_class=Handler, spawn=Pool())
    stopping = Event()
    for signal_number in (signal.SIGTERM, signal.SIGINT):
        gevent.signal_handler(signal_number, stopping.set)
    hall.open()
    before_opening()
    if isinstance(hall.store, SqliteStore):
        gevent.spawn(keep_backups, hall.store, hall.store.path.parent / "backups")
    gc.freeze()
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    gc.enable()
    server.start()
    stopping.wait()
    log.info("Stopping.")
    server.close()
    hall.close()
    server.stop(timeout=0.2)


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, MOST_OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
