"""`rollwire export`."""

import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import click

from rollwire.cli.flags import flag, progress, store_flags
from rollwire.stores import open_backup, open_store
from rollwire.stores.base import EMPTY, Store
from rollwire.transfer.file import export_lines
from rollwire.transfer.stored_log import StoredLog, write_atomically
from rollwire_rules.engine.records import SERVER, TableInfo
from rollwire_rules.refusal import Code, Refusal


@click.command()
@click.argument("table")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, readable=False))
@flag("--before-upgrade", is_flag=True, help="Export the backup that the last upgrade made.")
@store_flags
def export(
    *,
    table: str,
    file: str,
    before_upgrade: bool,
    data: Path | None,
    redis: str | None,
    disposable: bool,
) -> None:
    """Write a table and its history to FILE, which may be -. The server can be running.

    TABLE is an id. If there is no such table, the ids and names are listed.
    """
    if before_upgrade:
        store, stored_as = open_backup(data, redis, table)
    else:
        store, stored_as = open_store(data, redis, disposable=disposable, read_only=True), table
    with closing(store):
        if before_upgrade and store.heads([stored_as]) == [EMPTY]:
            raise Refusal(f"There is no backup of table {table} from an upgrade.", Code.NOT_FOUND)
        if not before_upgrade and table not in store.tables():
            message = f"There is no table with the id {table}. {_listing(store)}"
            raise Refusal(message, Code.NOT_FOUND)
        stored = StoredLog(store, stored_as)
        with progress(stored, stored.newest.seq) as entries:
            _write(
                file,
                export_lines(
                    table,
                    stored.newest,
                    entries,
                    stored.entry,
                    SERVER,
                    version=stored.format,
                    portraits=stored.portraits,
                ),
            )
    click.echo(f"Exported table {table}, up to entry {stored.newest.seq}.", err=True)


def _listing(store: Store) -> str:
    infos = {table: store.record(table, TableInfo.tag) for table in store.tables()}
    lines = [f"  {table}  {info['name']}" for table, info in infos.items() if info]
    return "\n".join(["This store has:", *lines]) if lines else "This store has no tables."


def _write(file: str, lines: Iterable[bytes]) -> None:
    path = Path(file)
    if file == "-":
        sys.stdout.buffer.writelines(lines)
        sys.stdout.buffer.flush()
    elif path.exists() and not path.is_file():
        with path.open("wb") as pipe:
            pipe.writelines(lines)
    else:
        try:
            write_atomically(path.resolve(), lines)
        except OSError as error:
            raise Refusal(f"{file} was not written: {error.strerror}.") from None
