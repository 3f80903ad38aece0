"""All the tables in use on this worker, kept in step with the store and unloaded when idle."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from time import monotonic
from typing import Final

import gevent

from rollwire.limits import SECONDS_BEFORE_UNLOADING, SECONDS_FOR_THE_STORE
from rollwire.live.live_table import LiveTable
from rollwire.settings import Settings
from rollwire.stores.base import ChangeSignal, Store, StoreUnavailable
from rollwire.transfer.backups import Backups
from rollwire.tunnel.supervisor import Tunnel
from rollwire_rules.refusal import Code, Refusal

SECONDS_BETWEEN_ROUNDS: Final = 1
ROUNDS_BETWEEN_RENEWALS: Final = 4


class TableRegistry:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.store = store
        self.settings = settings
        self.backups = Backups(store, settings.data)
        self.tunnel = Tunnel(settings)
        self.live_tables: dict[str, LiveTable] = {}
        self.closing = False
        self._loops: list[gevent.Greenlet[..., None]] = []

    def get(self, table: str) -> LiveTable:
        """Does not touch the store: the first read or command loads it, or raises `NoSuchTable`."""
        if self.closing:
            message = "The server is stopping. Send the same command again shortly."
            raise Refusal(message, Code.UNAVAILABLE)
        if table not in self.live_tables:
            self.live_tables[table] = LiveTable(
                self.store, table, self.settings.rate_limit, self.backups.back_up_if_possible
            )
        live_table = self.live_tables[table]
        live_table.used = monotonic()
        return live_table

    def problem_of(self, table: str) -> str | None:
        """Why it cannot be read, if it cannot. It is loaded only if there is reason to doubt it."""
        live_table = self.live_tables.get(table)
        has_failed = live_table and live_table.writer.is_unreadable
        if self.backups.is_known_to_be_sound(table) and not has_failed:
            return None
        return self.backups.check(table)

    def notify_workers(self, table: str, signal: ChangeSignal) -> None:
        """Tells every worker, this one included, of a change made straight to the store."""
        self.store.notify(table, signal)
        self._on_signal(table, signal)

    def open(self) -> None:
        self._loops = [
            gevent.spawn(self.store.listen, self._on_signal),
            gevent.spawn(self._poll_store),
        ]

    def close(self) -> None:
        """Finishes the queued commands, then drops every socket so that its client reconnects."""
        self.closing = True
        gevent.killall(self._loops)
        live_tables = list(self.live_tables.values())
        with gevent.Timeout(SECONDS_FOR_THE_STORE + 1, False):
            while any(live_table.writer.busy for live_table in live_tables):
                gevent.sleep(0.01)
        # Gives the last acknowledgements time to be sent.
        gevent.sleep(0.05)
        for live_table in live_tables:
            live_table.subscribers.spectators.flush()
            for subscriber in live_table.subscribers.everyone():
                subscriber.transport.drop()
        gevent.joinall(
            [
                _in_background(live_table.subscribers.presence.withdraw)
                for live_table in live_tables
            ],
            timeout=1,
        )

    def _on_signal(self, table: str, signal: ChangeSignal) -> None:
        live_table = self.live_tables.get(table)
        if live_table is None or not live_table.subscribers:
            return
        match signal:
            case ChangeSignal.LOG:
                live_table.writer.catch_up()
            case ChangeSignal.PRESENCE:
                live_table.subscribers.presence.refresh()
            case ChangeSignal.CREDENTIALS:
                _in_background(live_table.subscribers.check_tokens)

    def _poll_store(self) -> None:
        """Catches what signals miss: a signal can be lost, and a write that timed out can land."""
        for round_number in count():
            gevent.sleep(SECONDS_BETWEEN_ROUNDS)
            self._unload_idle_tables()
            watched = [
                live_table for live_table in self.live_tables.values() if live_table.subscribers
            ]
            with suppress(StoreUnavailable):
                heads = self.store.heads([live_table.id for live_table in watched])
                for live_table, head in zip(watched, heads, strict=True):
                    if head != live_table.writer.head:
                        live_table.writer.catch_up()
            # A few tables in each round, so that the work never comes all at once.
            for live_table in watched:
                if (hash(live_table.id) + round_number) % ROUNDS_BETWEEN_RENEWALS == 0:
                    _in_background(live_table.subscribers.maintain)

    def _unload_idle_tables(self) -> None:
        now = monotonic()
        for live_table in list(self.live_tables.values()):
            live_table.command_limiter.drop_full_buckets()
            live_table.query_limiter.drop_full_buckets()
            live_table.accounts.drop_settled()
            if live_table.subscribers or live_table.writer.busy:
                live_table.used = now
            elif now - live_table.used > SECONDS_BEFORE_UNLOADING:
                del self.live_tables[live_table.id]


def _in_background(work: Callable[[], None]) -> "gevent.Greenlet[..., None]":
    def try_it() -> None:
        # `_poll_store` makes up for it in a later round.
        with suppress(StoreUnavailable):
            work()

    return gevent.spawn(try_it)
