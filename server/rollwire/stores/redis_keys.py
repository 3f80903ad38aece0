"""The names of Rollwire's keys in Redis, and calls to its one script."""

from hashlib import sha1
from pathlib import Path
from typing import Final

from rollwire.stores.base import DRAFT, EMPTY, LogHead
from rollwire.stores.format import FORMAT
from rollwire.stores.redis_connection import Call

SCRIPT: Final = Path(__file__).with_name("redis.lua").read_bytes()
SCRIPT_ID: Final = sha1(SCRIPT, usedforsecurity=False).hexdigest()

SERVER: Final = "rollwire:server"
TABLES: Final = "rollwire:tables"
SIGNALS: Final = "rollwire:bells"
SECONDS_FOR_AN_ABANDONED_DRAFT: Final = 3600


def table_key(table: str, name: str = "") -> str:
    """A draft shares the Redis hash tag of its future table, so that its keys can be renamed."""
    tag, draft, suffix = table.partition(DRAFT)
    return f"rollwire:{{{tag}}}{draft}{suffix}:{name}"


def script(operation: str, key: str, *arguments: str | bytes | int) -> Call:
    return ("EVALSHA", SCRIPT_ID, 1, key, operation, *arguments)


def expire_draft(draft: str) -> Call:
    return script("expire", table_key(draft), SECONDS_FOR_AN_ABANDONED_DRAFT)


def read_head(table: str) -> Call:
    return ("HMGET", table_key(table, "head"), "format", "last_seq", "last_mark", "seq", "mark")


def parse_head(reply: list[bytes | None]) -> tuple[LogHead, int]:
    """A table's head, and its format.

    Format 1 calls the fields `seq` and `mark`. Later formats do not, so that a worker of that
    release, left running, finds no such table and cannot append to it.
    """
    match reply:
        case [bytes(version), bytes(seq), bytes(mark), _, _]:
            return LogHead(int(seq), mark.decode()), int(version)
        case [_, _, _, bytes(seq), bytes(mark)]:
            return LogHead(int(seq), mark.decode()), 1
    return EMPTY, FORMAT
