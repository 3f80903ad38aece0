"""Upgrades a Redis from format 1.

Each table's log and records are rewritten into a draft. One script then swaps all the drafts in,
provided that no table has changed meanwhile, and keeps the old keys as the backup.
"""

import logging
import secrets
from typing import Final

import gevent
import orjson

from rollwire.stores.base import DRAFT, EMPTY, PAGE, LogHead
from rollwire.stores.format import FORMAT, StoreUnusable, not_upgraded
from rollwire.stores.redis_connection import Call, RedisConnection
from rollwire.stores.redis_keys import (
    SERVER,
    TABLES,
    expire_draft,
    parse_head,
    read_head,
    script,
    table_key,
)
from rollwire.upgrade.table_upgrade import TableUpgrade, UpgradeFailed, tallies_in
from rollwire_rules.shapes import JsonObject

log = logging.getLogger(__name__)

# It only saves workers from doing the same work twice: the swap is safe without it.
LOCK: Final = "rollwire:upgrading"
SECONDS_LOCKED: Final = 30
SECONDS_BETWEEN_TRIES: Final = 0.1
DAYS_THE_BACKUP_IS_KEPT: Final = 30


def backup_id(table: str) -> str:
    """The backup can be read as a table with this id."""
    return f"{table}{DRAFT}format-1"


class RedisUpgrade:
    def __init__(self, redis: RedisConnection) -> None:
        self._call = redis.call_at_start
        self._name = secrets.token_hex(6)

    def run(self) -> None:
        """Returns once this worker or another has upgraded every table."""
        while self._old_tables() and not self._take_lock():
            gevent.sleep(SECONDS_BETWEEN_TRIES)
        try:
            tables = self._old_tables()
            if tables:
                self._upgrade(tables)
        finally:
            self._call(script("release", LOCK, self._name))

    def _old_tables(self) -> dict[str, LogHead]:
        (listed,) = self._call(("SMEMBERS", TABLES))
        tables = sorted(table.decode() for table in listed)
        heads = map(parse_head, self._call(*map(read_head, tables))) if tables else ()
        return {
            table: head
            for table, (head, version) in zip(tables, heads, strict=True)
            if head != EMPTY and version == 1
        }

    def _take_lock(self) -> bool:
        (holder,) = self._call(script("claim", LOCK, self._name, SECONDS_LOCKED * 1000))
        return bool(holder.decode() == self._name)

    def _upgrade(self, tables: dict[str, LogHead]) -> None:
        log.warning(
            "Upgrading to format %d. Redis keeps the old data for %d days.",
            FORMAT,
            DAYS_THE_BACKUP_IS_KEPT,
        )
        try:
            for table, head in tables.items():
                try:
                    self._write_draft(table, head)
                except UpgradeFailed as failure:
                    raise not_upgraded(table, failure) from failure
            if not self._swap(tables) and self._old_tables():
                raise StoreUnusable(
                    "A table changed during the upgrade, so an older Rollwire is still running. "
                    "Stop every worker, then start this one again. Nothing was changed."
                )
        finally:
            self._call(*(script("delete", table_key(self._draft(table))) for table in tables))

    def _write_draft(self, table: str, head: LogHead) -> None:
        draft = self._draft(table)
        records_key, log_key = table_key(draft, "records"), table_key(draft, "log")
        (stored,) = self._call(("HVALS", table_key(table, "records")))

        def tallies_of(seq: int) -> list[JsonObject]:
            (((_, (*_, body)),),) = self._call(("XRANGE", table_key(table, "log"), seq, seq))
            return tallies_in(body)

        with TableUpgrade(map(orjson.loads, stored), tallies_of) as upgrade:
            self._write(
                draft,
                [("HSET", records_key, each["id"], orjson.dumps(each)) for each in upgrade.records],
            )
            for first in range(1, head.seq + 1, PAGE):
                last = min(first + PAGE - 1, head.seq)
                (page,) = self._call(("XRANGE", table_key(table, "log"), first, last))
                self._write(
                    draft,
                    [
                        (
                            "XADD",
                            log_key,
                            entry_id,
                            "format",
                            FORMAT,
                            "entry",
                            upgrade.stored_entry(body),
                        )
                        for entry_id, (*_, body) in page
                    ],
                )

    def _write(self, draft: str, calls: list[Call]) -> None:
        self._call(*calls, expire_draft(draft), ("EXPIRE", LOCK, SECONDS_LOCKED))

    def _swap(self, tables: dict[str, LogHead]) -> bool:
        arguments: list[str | int] = [FORMAT, DAYS_THE_BACKUP_IS_KEPT * 24 * 60 * 60, len(tables)]
        for table, head in tables.items():
            arguments += map(table_key, (table, self._draft(table), backup_id(table)))
            arguments += head
        (swapped,) = self._call(script("upgrade", SERVER, *arguments))
        return bool(swapped)

    def _draft(self, table: str) -> str:
        return f"{table}{DRAFT}{self._name}"
