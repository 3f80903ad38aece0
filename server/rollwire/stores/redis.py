"""The store that several workers share. Each table's log is a stream, numbered as its entries are."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

import orjson

from rollwire.stores.base import (
    DRAFT,
    EMPTY,
    PAGE_BYTES,
    ChangeSignal,
    Duplicates,
    HeadMoved,
    LogHead,
    Store,
    StoredTable,
)
from rollwire.stores.format import (
    FORMAT,
    EncodedEntry,
    StoreUnusable,
    check_format,
    command_key,
    count_tallies,
    decode,
    parse_record,
    parse_value,
    records_after,
)
from rollwire.stores.redis_checks import check_it_can_signal, refuse_a_cluster
from rollwire.stores.redis_connection import RedisConnection
from rollwire.stores.redis_keys import (
    SCRIPT,
    SCRIPT_ID,
    SERVER,
    SIGNALS,
    TABLES,
    expire_draft,
    parse_head,
    read_head,
    script,
    table_key,
)
from rollwire.stores.redis_upgrade import RedisUpgrade
from rollwire_rules.shapes import Json, JsonObject


class RedisStore(Store):
    def __init__(self, url: str, *, disposable: bool = False, read_only: bool = False) -> None:
        self._name = secrets.token_hex(4)
        self._redis = RedisConnection(url, SCRIPT)
        try:
            refuse_a_cluster(self._redis)
            (stored,) = self._redis.call_at_start(("HGET", SERVER, "format"))
            check_format(int(stored or FORMAT))
            if read_only:
                return
            if not disposable:
                self._redis.check_it_keeps_data()
            check_it_can_signal(self._redis)
            RedisUpgrade(self._redis).run()
            if int(stored or 0) != FORMAT:
                self._redis.call_at_start(("HSET", SERVER, "format", FORMAT))
        except BaseException:
            self.close()
            raise

    @property
    def run_id(self) -> str:
        return self._redis.run_id

    def ping(self) -> None:
        # A write, since a Redis that is full or read-only still answers a PING.
        self._call("HSETNX", SERVER, "format", FORMAT)

    def close(self) -> None:
        self._redis.close()

    def host_key(self, offered: str) -> str:
        self._call("HSETNX", SERVER, "host_key", offered)
        return str(self._call("HGET", SERVER, "host_key").decode())

    def tables(self) -> list[str]:
        listed = sorted(table.decode() for table in self._call("SMEMBERS", TABLES))
        return [table for table, head in zip(listed, self.heads(listed), strict=True) if head.seq]

    def heads(self, tables: Sequence[str]) -> list[LogHead]:
        replies = self._redis.call(*map(read_head, tables)) if tables else ()
        return [head for head, _ in map(parse_head, replies)]

    def format_of(self, table: str) -> int:
        _, version = parse_head(self._call(*read_head(table)))
        return version

    def load(self, table: str) -> StoredTable | None:
        fields, records, tallies = self._redis.call(
            ("MULTI",),
            read_head(table),
            ("HVALS", table_key(table, "records")),
            ("HGETALL", table_key(table, "tallies")),
            ("EXEC",),
        )[-1]
        head, version = parse_head(fields)
        if head == EMPTY:
            return None
        if version != FORMAT:
            raise StoreUnusable(
                f"Table {table} is in format {version}, and this worker uses format {FORMAT}. "
                "Stop every worker, then start them all on the newest Rollwire."
            )
        counts = {key.decode(): int(count) for key, count in _pairs(tallies)}
        return StoredTable(head, list(map(parse_record, records)), counts)

    def record(self, table: str, record_id: str) -> JsonObject | None:
        body = self._call("HGET", table_key(table, "records"), record_id)
        return parse_record(body) if body else None

    def page(self, table: str, first: int, last: int, *, backwards: bool) -> list[EncodedEntry]:
        ends = (last, first, -1) if backwards else (first, last, 1)
        return _entries(self._call(*script("page", table_key(table), *ends, PAGE_BYTES)))

    def append(
        self, table: str, head: LogHead, entries: Sequence[EncodedEntry], keys: Sequence[str] = ()
    ) -> HeadMoved | Duplicates | None:
        arguments: list[str | bytes | int] = [
            FORMAT,
            *head,
            PAGE_BYTES,
            len(keys),
            *keys,
            len(entries),
        ]
        if entries:
            for entry, body in entries:
                arguments += (
                    entry.seq,
                    entry.mark,
                    body,
                    command_key(entry.seat, entry.command_id),
                )
            arguments += _counted(records_after(entries))
            arguments += _counted(count_tallies(entries))
            arguments += (SIGNALS, self._signal_message(table, ChangeSignal.LOG))
        calls = [script("append", table_key(table), *arguments)]
        if DRAFT in table:
            calls.append(expire_draft(table))
        elif head == EMPTY:
            calls.append(("SADD", TABLES, table))
        match self._redis.call(*calls)[0]:
            case [b"behind", since]:
                return HeadMoved([entry for entry, _ in _entries(since)])
            case [b"other format"]:
                # With no entries to follow, the writer loads the table again, and `load` says why.
                return HeadMoved([])
            case [b"repeated", known]:
                return Duplicates({key.decode(): int(seq) for key, seq in known})
        return None

    def publish(self, draft: str, table: str, *, replace: bool) -> bool:
        # The id is listed first. If we crash between, `tables` skips an id that has no table.
        _, published, _ = self._redis.call(
            ("SADD", TABLES, table),
            ("EVALSHA", SCRIPT_ID, 2, table_key(table), table_key(draft), "publish", int(replace)),
            ("PUBLISH", SIGNALS, self._signal_message(table, ChangeSignal.LOG)),
        )
        return bool(published)

    def delete(self, table: str) -> None:
        self._redis.call(
            script("delete", table_key(table)),
            ("SREM", TABLES, table),
            ("PUBLISH", SIGNALS, self._signal_message(table, ChangeSignal.LOG)),
        )

    def put(self, table: str, shelf: str, values: Mapping[str, Json]) -> None:
        fields = {
            key: b"" if value is None else orjson.dumps(value) for key, value in values.items()
        }
        put = script("put", table_key(table), shelf, *_counted(fields))
        self._redis.call(put, *([expire_draft(table)] if DRAFT in table else []))

    def get(self, table: str, shelf: str, key: str) -> Json:
        return _json(self._call("HGET", table_key(table, f"shelf:{shelf}"), key))

    def values(self, table: str, shelf: str) -> JsonObject:
        return _json_object(_pairs(self._call("HGETALL", table_key(table, f"shelf:{shelf}"))))

    def lease(self, table: str, shelf: str, key: str, value: Json, seconds: float) -> None:
        leases = table_key(table, f"leases:{shelf}")
        if seconds > 0:
            self._call(*script("lease", leases, key, orjson.dumps(value), _milliseconds(seconds)))
        else:
            self._call("HDEL", leases, key)

    def leases(self, table: str, shelf: str) -> JsonObject:
        return _json_object(self._call(*script("leases", table_key(table, f"leases:{shelf}"))))

    def count(self, key: str, seconds: float, add: int = 1) -> int:
        counter = f"rollwire:count:{key}"
        if not add:
            return int(self._call("GET", counter) or 0)
        return int(self._call(*script("count", counter, _milliseconds(seconds), add)))

    def claim(self, table: str, key: str, value: str, seconds: float) -> str:
        claim = script("claim", table_key(table, f"claim:{key}"), value, _milliseconds(seconds))
        return str(self._call(*claim).decode())

    def hold(self, table: str, key: str, value: str, seconds: float) -> None:
        self._call("SET", table_key(table, f"claim:{key}"), value, "PX", _milliseconds(seconds))

    def notify(self, table: str, signal: ChangeSignal) -> None:
        self._call("PUBLISH", SIGNALS, self._signal_message(table, signal))

    def listen(self, on_signal: Callable[[str, ChangeSignal], None]) -> None:
        signals = {signal.value: signal for signal in ChangeSignal}

        def pass_on(message: bytes) -> None:
            match message.decode(errors="replace").split():
                case [sender, signal, table] if sender != self._name and signal in signals:
                    on_signal(table, signals[signal])

        self._redis.listen(SIGNALS, pass_on)

    def _signal_message(self, table: str, signal: ChangeSignal) -> str:
        return f"{self._name} {signal} {table}"

    def _call(self, *call: str | bytes | int) -> Any:
        return self._redis.call(call)[0]


def _counted(fields: Mapping[str, bytes] | Mapping[str, int]) -> list[Any]:
    return [len(fields), *chain.from_iterable(fields.items())]


def _milliseconds(seconds: float) -> int:
    return max(round(seconds * 1000), 1)


def _entries(flat: list[Any]) -> list[EncodedEntry]:
    return [decode(body, int(seq)) for seq, body in _pairs(flat)]


def _pairs(flat: list[bytes]) -> Iterable[tuple[bytes, bytes]]:
    return zip(flat[::2], flat[1::2], strict=True)


def _json(body: bytes | None) -> Json:
    return parse_value(body) if body else None


def _json_object(pairs: Iterable[tuple[bytes, bytes]]) -> JsonObject:
    return {key.decode(): parse_value(body) for key, body in pairs}
