"""The store that several workers share. Each table's log is a stream, numbered as its entries are."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import sha1
from itertools import chain
from pathlib import Path
from typing import Any, Final

import orjson

from rollwire.stores.base import (
    DRAFT,
    EMPTY,
    PAGE,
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
    check_format,
    command_key,
    decode,
    records_after,
    tallies_of,
)
from rollwire.stores.redis_connection import Call, RedisConnection
from rollwire_rules.engine.entries import Entry
from rollwire_rules.shapes import Json, JsonObject

SCRIPT: Final = Path(__file__).with_name("redis.lua").read_bytes()
SCRIPT_ID: Final = sha1(SCRIPT, usedforsecurity=False).hexdigest()

SERVER: Final = "rollwire:server"
TABLES: Final = "rollwire:tables"
SIGNALS: Final = "rollwire:bells"
SECONDS_FOR_AN_ABANDONED_DRAFT: Final = 3600


class RedisStore(Store):
    def __init__(self, url: str, *, disposable: bool = False) -> None:
        self._name = secrets.token_hex(4)
        self._redis = RedisConnection(url, SCRIPT)
        try:
            (stored,) = self._redis.call_at_start(("HGET", SERVER, "format"))
            check_format(int(stored or FORMAT))
            if not disposable:
                self._redis.check_it_keeps_data()
            if not stored:
                self._redis.call_at_start(("HSETNX", SERVER, "format", FORMAT))
        except BaseException:
            self.close()
            raise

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
        calls = [("HMGET", _key(table, "head"), "seq", "mark") for table in tables]
        return [_tip(fields) for fields in self._redis.call(*calls)] if calls else []

    def load(self, table: str) -> StoredTable | None:
        fields, records, tallies = self._redis.call(
            ("MULTI",),
            ("HMGET", _key(table, "head"), "seq", "mark"),
            ("HVALS", _key(table, "records")),
            ("HGETALL", _key(table, "tallies")),
            ("EXEC",),
        )[-1]
        if _tip(fields) == EMPTY:
            return None
        counts = {key.decode(): int(count) for key, count in _pairs(tallies)}
        return StoredTable(_tip(fields), [orjson.loads(record) for record in records], counts)

    def record(self, table: str, record_id: str) -> JsonObject | None:
        record: JsonObject | None = _json(self._call("HGET", _key(table, "records"), record_id))
        return record

    def entries(self, table: str, first: int, last: int) -> list[Entry]:
        return _entries(self._call("XRANGE", _key(table, "log"), first, last))

    def append(
        self, table: str, head: LogHead, entries: Sequence[EncodedEntry], keys: Sequence[str] = ()
    ) -> HeadMoved | Duplicates | None:
        arguments: list[str | bytes | int] = [*head, PAGE + 1, len(keys), *keys, len(entries)]
        if entries:
            for entry, body in entries:
                arguments += (
                    entry.seq,
                    entry.mark,
                    body,
                    command_key(entry.seat, entry.command_id),
                )
            arguments += _counted(records_after(entries))
            arguments += _counted(tallies_of(entries))
            arguments += (SIGNALS, self._signal_message(table, ChangeSignal.LOG))
        calls = [_script("append", _key(table), *arguments)]
        if DRAFT in table:
            calls.append(_expire(table))
        elif head == EMPTY:
            calls.append(("SADD", TABLES, table))
        match self._redis.call(*calls)[0]:
            case [b"behind", since]:
                return HeadMoved(_entries(since))
            case [b"repeated", known]:
                return Duplicates({key.decode(): int(seq) for key, seq in known})
        return None

    def publish(self, draft: str, table: str, *, replace: bool) -> bool:
        # The id is listed first. If we crash between, `tables` skips an id that has no table.
        _, published, _ = self._redis.call(
            ("SADD", TABLES, table),
            ("EVALSHA", SCRIPT_ID, 2, _key(table), _key(draft), "publish", int(replace)),
            ("PUBLISH", SIGNALS, self._signal_message(table, ChangeSignal.LOG)),
        )
        return bool(published)

    def delete(self, table: str) -> None:
        self._redis.call(
            _script("delete", _key(table)),
            ("SREM", TABLES, table),
            ("PUBLISH", SIGNALS, self._signal_message(table, ChangeSignal.LOG)),
        )

    def put(self, table: str, shelf: str, values: Mapping[str, Json]) -> None:
        fields = {
            key: b"" if value is None else orjson.dumps(value) for key, value in values.items()
        }
        put = _script("put", _key(table), shelf, *_counted(fields))
        self._redis.call(put, *([_expire(table)] if DRAFT in table else []))

    def get(self, table: str, shelf: str, key: str) -> Json:
        return _json(self._call("HGET", _key(table, f"shelf:{shelf}"), key))

    def values(self, table: str, shelf: str) -> JsonObject:
        return _json_object(_pairs(self._call("HGETALL", _key(table, f"shelf:{shelf}"))))

    def lease(self, table: str, shelf: str, key: str, value: Json, seconds: float) -> None:
        leases = _key(table, f"leases:{shelf}")
        if seconds > 0:
            self._call(*_script("lease", leases, key, orjson.dumps(value), _milliseconds(seconds)))
        else:
            self._call("HDEL", leases, key)

    def leases(self, table: str, shelf: str) -> JsonObject:
        return _json_object(self._call(*_script("leases", _key(table, f"leases:{shelf}"))))

    def count(self, key: str, seconds: float, add: int = 1) -> int:
        counter = f"rollwire:count:{key}"
        if not add:
            return int(self._call("GET", counter) or 0)
        return int(self._call(*_script("count", counter, _milliseconds(seconds), add)))

    def claim(self, table: str, key: str, value: str, seconds: float) -> str:
        claim = _script("claim", _key(table, f"claim:{key}"), value, _milliseconds(seconds))
        return str(self._call(*claim).decode())

    def hold(self, table: str, key: str, value: str, seconds: float) -> None:
        self._call("SET", _key(table, f"claim:{key}"), value, "PX", _milliseconds(seconds))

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


def _key(table: str, name: str = "") -> str:
    """A draft shares the Redis hash tag of its future table, so that its keys can be renamed."""
    tag, draft, suffix = table.partition(DRAFT)
    return f"rollwire:{{{tag}}}{draft}{suffix}:{name}"


def _script(operation: str, key: str, *arguments: str | bytes | int) -> Call:
    return ("EVALSHA", SCRIPT_ID, 1, key, operation, *arguments)


def _expire(draft: str) -> Call:
    return _script("expire", _key(draft), SECONDS_FOR_AN_ABANDONED_DRAFT)


def _counted(fields: Mapping[str, bytes] | Mapping[str, int]) -> list[Any]:
    return [len(fields), *chain.from_iterable(fields.items())]


def _milliseconds(seconds: float) -> int:
    return max(round(seconds * 1000), 1)


def _tip(fields: list[bytes | None]) -> LogHead:
    seq, mark = fields
    return LogHead(int(seq), mark.decode()) if seq and mark else EMPTY


def _entries(stream: list[Any]) -> list[Entry]:
    return [decode(body) for _, (_, body) in stream]


def _pairs(flat: list[bytes]) -> Iterable[tuple[bytes, bytes]]:
    return zip(flat[::2], flat[1::2], strict=True)


def _json(body: bytes | None) -> Json:
    return orjson.loads(body) if body else None


def _json_object(pairs: Iterable[tuple[bytes, bytes]]) -> JsonObject:
    return {key.decode(): orjson.loads(body) for key, body in pairs}
