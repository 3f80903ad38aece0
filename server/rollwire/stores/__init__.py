"""Where tables are kept: one interface, on SQLite or on Redis."""

from pathlib import Path

from platformdirs import user_data_path

from rollwire.stores.base import Store


def data_folder(chosen: Path | None) -> Path:
    return chosen or user_data_path("rollwire", appauthor=False)


def open_store(
    data: Path | None, redis: str | None, *, disposable: bool = False, read_only: bool = False
) -> Store:
    """Raises `StoreUnusable` with the reason. A `read_only` store can be opened beside a running server."""
    if redis:
        from rollwire.stores.redis import RedisStore

        return RedisStore(redis, disposable=disposable or read_only)
    from rollwire.stores.sqlite import SqliteStore

    return SqliteStore(data_folder(data), read_only=read_only)
