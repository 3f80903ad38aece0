"""Where tables are kept: one interface, on SQLite or on Redis."""

from pathlib import Path

from platformdirs import user_data_path

from rollwire.stores.base import Store


def data_folder(chosen: Path | None) -> Path:
    return chosen or user_data_path("rollwire", appauthor=False)


def open_store(
    data: Path | None, redis: str | None, *, disposable: bool = False, read_only: bool = False
) -> Store:
    """Raises `StoreUnusable` with the reason. Data in the format before this one is upgraded.

    A `read_only` store is left as it is, and can be opened beside a running server.
    """
    if redis:
        from rollwire.stores.redis import RedisStore

        return RedisStore(redis, disposable=disposable, read_only=read_only)
    from rollwire.stores.sqlite import SqliteStore

    return SqliteStore(data_folder(data), read_only=read_only)


def open_backup(data: Path | None, redis: str | None, table: str) -> tuple[Store, str]:
    """The store that holds a table as it was before the upgrade, and the table's id in it."""
    if redis:
        from rollwire.stores.redis_upgrade import backup_id

        return open_store(None, redis, read_only=True), backup_id(table)
    from rollwire.stores.sqlite_upgrade import backup_folder

    return open_store(backup_folder(data_folder(data)), None, read_only=True), table
