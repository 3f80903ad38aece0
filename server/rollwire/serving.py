"""Listening for connections, and stopping cleanly."""

import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from http.client import HTTPException
from typing import Any, Final

import gevent
from gevent.event import Event
from gevent.pool import Pool
from gevent.pywsgi import WSGIHandler, WSGIServer

from rollwire.app import create_app
from rollwire.fairness.arrivals import Arrivals
from rollwire.fairness.pacing import ClientWork, pacer
from rollwire.limits import SECONDS_FOR_A_SILENT_REQUEST, SENT_BYTES_A_SECOND
from rollwire.live.registry import TableRegistry
from rollwire.live.transport import SOCKET
from rollwire_rules.refusal import Refusal

log = logging.getLogger(__name__)

BACKLOG: Final = 4096
# In one turn of the event loop, so that a rush of connections does not hold up every roll.
ACCEPTED_AT_A_TIME: Final = 4
MOST_OPEN_FILES: Final = 65_536
# No table is served during a collection, so young objects go in small ones, and a full one is rare.
COLLECTION_THRESHOLDS: Final = (10_000, 0, 900)
SECONDS_BETWEEN_COLLECTIONS: Final = 1


class RequestHandler(WSGIHandler):
    arrivals: Final = Arrivals()

    def handle(self) -> None:
        # A client that disconnects in mid-request is not worth logging.
        with suppress(OSError):
            # Left on, Nagle's algorithm holds a small frame back for tens of milliseconds.
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.socket.settimeout(SECONDS_FOR_A_SILENT_REQUEST)
            super().handle()

    def run_application(self) -> None:
        with pacer.working_for(ClientWork()) as work:
            if self.command == "GET":
                work.has_hung_up = self._has_hung_up
            try:
                super().run_application()
            finally:
                work.charge(self.response_length / SENT_BYTES_A_SECOND)

    def _has_hung_up(self) -> bool:
        self.socket.settimeout(0)
        try:
            return not self.socket.recv(1, socket.MSG_PEEK)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
        finally:
            self.socket.settimeout(SECONDS_FOR_A_SILENT_REQUEST)

    def get_environ(self) -> Any:
        environ = super().get_environ()
        environ[SOCKET] = self.socket
        return environ

    def log_request(self) -> None:
        """No request is logged, since a careless client might put its token in the URL."""

    def read_request(self, raw_requestline: str) -> Any:
        """Answers a malformed request with 400, without logging it: it could hold a token."""
        self.arrivals.wait_if_rushed()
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


def serve(
    listener: socket.socket, registry: TableRegistry, before_opening: Callable[[], None]
) -> None:
    """Returns after SIGTERM or Ctrl-C, once the queued commands are answered and backed up."""
    _allow_many_sockets()
    gevent.config.track_greenlet_tree = False
    server = WSGIServer(listener, create_app(registry), handler_class=RequestHandler, spawn=Pool())
    server.max_accept = ACCEPTED_AT_A_TIME
    stopping = Event()
    for signal_number in (signal.SIGTERM, signal.SIGINT):
        gevent.signal_handler(signal_number, stopping.set)
    registry.open()
    before_opening()
    backing_up = gevent.spawn(registry.backups.keep)
    gc.freeze()
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    gc.enable()
    collecting = gevent.spawn(_keep_collections_small)
    server.start()
    with pacer.running():
        stopping.wait()
    log.info("Stopping.")
    server.close()
    registry.close()
    server.stop(timeout=0.2)
    registry.tunnel.stop()
    gevent.killall([backing_up, collecting])
    registry.backups.back_up_all(date.today())


def _keep_collections_small() -> None:
    """While as many objects are freed as made, Python starts none, and young ones would pile up."""
    while True:
        gevent.sleep(SECONDS_BETWEEN_COLLECTIONS)
        gc.collect(1)


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, MOST_OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
